# Gold stops at the size of the vault, and the crew is the lesser of two numbers.
facts: {target: 1000, gold: 0, vault: 100, boats: 1, sailors: 1, boat_price: 30, sailor_price: 20}
actions:
  fish: {effects: ["gold = min(gold + min(boats, sailors), vault)"]}
  enlarge: {needs: [gold >= vault], effects: [gold -= vault, vault *= 3]}
  buy_boat: {needs: [gold >= boat_price], effects: [gold -= boat_price, boats *= 2, boat_price *= 3]}
  hire: {needs: [gold >= sailor_price], effects: [gold -= sailor_price, sailors *= 2, sailor_price *= 3]}
goals:
  rich: {wants: [gold >= target]}
