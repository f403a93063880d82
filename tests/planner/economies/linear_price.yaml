# Each worker costs a little more than the last, so hiring cannot be jumped over.
facts: {target: 1000, gold: 0, workers: 1, price: 10}
actions:
  work: {effects: [gold += workers]}
  hire: {needs: [gold >= price], effects: [gold -= price, workers += 1, price += 10]}
goals:
  rich: {wants: [gold >= target]}
