# woodcutter.save.json is `goap simulate woodcutter.yaml --for 10s --save woodcutter.save.json`.
facts: {wood: 0, gold: 0}
actions:
  chop: {duration: 4, effects: [wood += 1]}
  sell: {duration: 5, needs: [wood >= 10], effects: [wood -= 10, gold += 25]}
goals:
  earn: {wants: [gold >= old(gold) + 25]}
