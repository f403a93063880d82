# Waiting brings in two currencies, and each buys more of the other.
facts: {target: 1000, gold: 0, wood: 0, mills: 1, mines: 1, mill_price: 10, mine_price: 10}
actions:
  wait: {duration: 1, expects: [gold += mines, wood += mills]}
  mill: {needs: [gold >= mill_price], effects: [gold -= mill_price, mills *= 2, mill_price *= 3]}
  mine: {needs: [wood >= mine_price], effects: [wood -= mine_price, mines *= 2, mine_price *= 3]}
goals: {rich: {wants: [gold >= target]}}
