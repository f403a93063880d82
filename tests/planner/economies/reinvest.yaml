# It takes gold to make gold, so every round can be larger than the last.
facts: {target: 1000, gold: 10, seeds: 0, crop: 0}
actions:
  buy: {needs: [gold >= 2], effects: [gold -= 2, seeds += 1]}
  grow: {needs: [seeds >= 1], effects: [seeds -= 1, crop += 1]}
  sell: {needs: [crop >= 1], effects: [crop -= 1, gold += 5]}
goals: {rich: {wants: [gold >= target]}}
