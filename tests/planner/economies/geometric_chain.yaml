# A chain with places, in which the walks cost as much as the work unless purchases are bunched.
facts: {at: {one_of: [mine, market]}, target: 1000.0, ore: 0.0, gold: 0.0, drill: 1.0, price: 10.0}
actions:
  go_$place: {for: [{place: mine}, {place: market}], cost: 20, needs: [at != $place], effects: [at = $place]}
  dig: {needs: [at == mine], effects: [ore += drill]}
  sell_all: {needs: [at == market], effects: [gold += 2 * ore, ore = 0]}
  upgrade: {needs: [at == market, gold >= price], effects: [gold -= price, drill *= 1.07, price *= 1.07]}
goals:
  rich: {wants: [gold >= target]}
