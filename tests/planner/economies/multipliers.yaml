# Three upgrades that multiply one income. None keeps up with its price alone.
facts: {target: 1000.0, gold: 0.0, income: 1.0, p1: 10.0, p2: 50.0, p3: 400.0}
actions:
  work: {effects: [gold += income]}
  buy_$n:
    for: [{n: 1, gain: 1.023, growth: 1.07}, {n: 2, gain: 1.048, growth: 1.15}, {n: 3, gain: 1.258, growth: 2}]
    needs: [gold >= p$n]
    effects: [gold -= p$n, income *= $gain, p$n *= $growth]
goals:
  rich: {wants: [gold >= target]}
