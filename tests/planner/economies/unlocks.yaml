# Better work must be unlocked, and the goals ask for other things than gold.
facts: {target: 1000, gold: 0, gems: 0, rank: 0, license: false, rocket: false, tools: 1,
        tool_price: 10, rank_price: 100}
actions:
  beg: {effects: [gold += tools]}
  trade: {needs: [license], effects: [gold += 20 * tools]}
  bank: {needs: [license, rank >= 5], effects: [gold += 5000 * tools]}
  prospect: {cost: 3, needs: [rank >= 2], effects: [gems += 1]}
  buy_license: {needs: [gold >= 500, not license], effects: [gold -= 500, license]}
  promote: {needs: [gold >= rank_price], effects: [gold -= rank_price, rank += 1, rank_price *= 10]}
  buy_tool: {needs: [gold >= tool_price], effects: [gold -= tool_price, tools += 1, tool_price *= 2]}
  launch: {needs: [gold >= target, gems >= 1000], effects: [gold -= target, rocket]}
goals:
  rich: {wants: [gold >= target]}
  space: {wants: [rocket]}
  equipped: {wants: [tools >= 40]}
  either: {wants: [gold >= target or gems >= 100000]}
  exact: {wants: [gems == 123456789, gold > old(gold) + target]}
