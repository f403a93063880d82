# Gold is the goal, but its upgrade is paid in wood and stone, which have upgrades of their own.
facts: {target: 1000, gold: 0, wood: 0, stone: 0, mints: 1, axes: 1, picks: 1, mint_price: 8,
        axe_price: 10, pick_price: 15}
actions:
  coin: {effects: [gold += mints]}
  chop: {effects: [wood += axes]}
  quarry: {cost: 2, effects: [stone += picks]}
  build_mint:
    needs: [wood >= 2 * mint_price, stone >= mint_price]
    effects: [wood -= 2 * mint_price, stone -= mint_price, mints *= 2, mint_price *= 4]
  buy_axe:
    needs: [stone >= axe_price]
    effects: [stone -= axe_price, axes *= 2, axe_price *= 4]
  buy_pick:
    needs: [gold >= pick_price]
    effects: [gold -= pick_price, picks *= 2, pick_price *= 4]
goals:
  rich: {wants: [gold >= target]}
