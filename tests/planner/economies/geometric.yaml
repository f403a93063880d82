# Prices and income both grow by a real factor.
facts: {target: 1000.0, gold: 0.0, income: 1.0, price: 10.0}
actions:
  work: {effects: [gold += income]}
  upgrade: {needs: [gold >= price], effects: [gold -= price, income *= 1.07, price *= 1.07]}
goals:
  rich: {wants: [gold >= target]}
