# Farm workers with one stockpile and a daily routine. An hour on the farm takes a real minute.
format: 1

facts:
  hour: {start: 6, max: 23, shared: true}
  grain: {start: 0, shared: true}
  gems: {start: 0, shared: true}
  gold: {start: 0, shared: true}
  plows: {start: 1, shared: true}
  at: {one_of: [home, field, market]}
  rested: true

derived:
  plow_price: round(50 * pow(2, plows))

actions:
  go_to_$place:
    for: [{place: home}, {place: field}, {place: market}]
    duration: 20
    needs: [at != $place]
    effects: [at = $place]
  harvest:
    note: Luck comes from the worker's saved stream, so it is the same whether or not anyone watches.
    duration: 10
    needs: [at == field, hour < 12]
    effects: [grain += plows]
    outcomes: [{chance: 0.03, effects: [gems += 1]}]
  sell_grain:
    note: If two workers want the last sack, one of them is too late.
    duration: 15
    needs: [at == market, grain >= 4 * plows]
    effects: [grain -= 4 * plows, gold += 6 * plows]
  sell_gem:
    duration: 30
    needs: [at == market, gems >= 1]
    effects: [gems -= 1, gold += 40]
  buy_plow:
    duration: 5
    needs: [at == market, gold >= plow_price]
    effects: [gold -= plow_price, plows += 1]
  sleep:
    note: Until six in the morning.
    duration: (30 - hour) % 24 * 60
    needs: [at == home]
    effects: [rested]

goals:
  farm:
    when: &morning [hour >= 6, hour < 12]
    keep_while: *morning
    wants: [grain > old(grain)]
  visit_market:
    when: &afternoon [hour >= 12, hour < 18]
    wants: [at == market]
  trade:
    when: *afternoon
    keep_while: *afternoon
    wants: [gold > old(gold)]
    priority: 1
  invest:
    when: [*afternoon, gold >= plow_price]
    keep_while: *afternoon
    wants: [plows > old(plows)]
    priority: 2
  come_home:
    when: [hour >= 18]
    wants: [at == home]
  rest:
    wants: [rested]
    priority: 3

timers:
  clock: {every: 60, effects: [hour = (hour + 1) % 24], shared: true}
  bedtime: {every: 60, when: [hour == 22], effects: [not rested]}
