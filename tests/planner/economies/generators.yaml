# Five generators whose yields add up.
facts: {target: 1000.0, gold: 0.0, y1: 1.0, y2: 0.5, y3: 2.0, y4: 0.1, y5: 4.0, p1: 40.0, p2: 15.0,
        p3: 300.0, p4: 1000.0, p5: 12000.0}
actions:
  work: {effects: [gold += y1 + y2 + y3 + y4 + y5]}
  buy_$n:
    for:
      - {n: 1, gain: 1.07, growth: 1.07}
      - {n: 2, gain: 1.06, growth: 1.07}
      - {n: 3, gain: 1.15, growth: 1.15}
      - {n: 4, gain: 1.1, growth: 1.1}
      - {n: 5, gain: 1.13, growth: 1.14}
    needs: [gold >= p$n]
    effects: [gold -= p$n, y$n *= $gain, p$n *= $growth]
goals:
  rich: {wants: [gold >= target]}
