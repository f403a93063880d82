# Starting over is a loss at first, and the only way to get far.
facts: {target: 1000, gold: 0, tools: 1, price: 10, stars: 1, need: 1000}
actions:
  work: {effects: [gold += tools * stars]}
  buy: {needs: [gold >= price], effects: [gold -= price, tools += 1, price *= 2]}
  reset: {needs: [gold >= need], effects: [gold = 0, tools = 1, price = 10, stars *= 3, need *= 5]}
goals: {rich: {wants: [gold >= target]}}
