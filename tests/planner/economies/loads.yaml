# A bag that fills, energy that runs out, a road with a stop on it, and selling all at once.
facts:
  at: {one_of: [mine, home, market], start: home}
  target: 1000
  energy: {start: 30, max: 30, clamp: true}
  ore: 0
  gold: 0
  bag: 20
  yield: 1
  bag_price: 50
  pick_price: 30
actions:
  go_${from}_$to:
    for:
      - {from: home, to: mine}
      - {from: mine, to: home}
      - {from: home, to: market}
      - {from: market, to: home}
    cost: 4
    needs: [at == $from]
    effects: [at = $to]
  dig: {needs: [at == mine, energy >= 1, ore + yield <= bag], effects: [ore += yield, energy -= 1]}
  sleep: {cost: 10, needs: [at == home], effects: [energy = 30]}
  sell_all: {needs: [at == market], effects: [gold += 3 * ore, ore = 0]}
  buy_bag:
    needs: [at == market, gold >= bag_price]
    effects: [gold -= bag_price, bag *= 2, bag_price = ceil(bag_price * 2.1)]
  buy_pick:
    needs: [at == market, gold >= pick_price]
    effects: [gold -= pick_price, yield *= 2, pick_price = ceil(pick_price * 2.2)]
goals:
  rich: {wants: [gold >= target]}
