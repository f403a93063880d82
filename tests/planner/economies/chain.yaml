# Mine, smelt and sell, each in its own place and each with an upgrade.
facts:
  at: {one_of: [mine, forge, market]}
  target: 1000
  ore: 0
  bars: 0
  gold: 0
  drills: 1
  furnaces: 1
  value: 7
  drill_price: 20
  furnace_price: 60
  value_price: 100
actions:
  go_$place:
    for: [{place: mine}, {place: forge}, {place: market}]
    cost: 5
    needs: [at != $place]
    effects: [at = $place]
  dig: {needs: [at == mine], effects: [ore += drills]}
  smelt:
    needs: [at == forge, ore >= 2 * furnaces]
    effects: [ore -= 2 * furnaces, bars += furnaces]
  sell: {cost: 0.25, needs: [at == market, bars >= 1], effects: [bars -= 1, gold += value]}
  buy_drill:
    needs: [at == market, gold >= drill_price]
    effects: [gold -= drill_price, drills += 1, drill_price *= 2]
  buy_furnace:
    needs: [at == market, gold >= furnace_price]
    effects: [gold -= furnace_price, furnaces += 1, furnace_price *= 3]
  advertise:
    needs: [at == market, gold >= value_price]
    effects: [gold -= value_price, value *= 2, value_price *= 5]
goals:
  rich: {wants: [gold >= target]}
