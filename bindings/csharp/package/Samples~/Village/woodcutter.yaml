facts:
  logs: {start: 0, max: 3}
  gold: 0
kinds:
  tree: {}
  market: {}
actions:
  chop: {at: tree, duration: 2, effects: [logs += 1]}
  sell: {at: market, duration: 1, needs: [logs == 3], effects: [logs = 0, gold += 5]}
goals:
  earn: {wants: [gold >= old(gold) + 5]}
