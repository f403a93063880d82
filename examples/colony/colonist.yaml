# Colonists build the houses that the game posts, and break off to eat. Nothing says who fetches an
# axe or which tree falls: that follows from where things are.
format: 1

facts:
  tool: {one_of: [none, axe, pick]}
  load: {one_of: [none, wood, stone]}
  food: false
  hunger: {start: 0, max: 100, clamp: true}

kinds:
  axe: {}
  pick: {}
  tree: {}
  log: {}
  rock: {stone: 4}
  bush: {berries: 6}
  fire: {}
  site: {wood: 0, stone: 0}
  house: {}

timers:
  appetite: {every: 1, effects: [hunger += 1]}

actions:
  take_$tool:
    for: [{tool: axe}, {tool: pick}]
    at: $tool
    needs: [tool == none]
    effects: [tool = $tool]
    removes: true
  fell: {at: tree, needs: [tool == axe, load == none], becomes: log, duration: 4}
  lift: {at: log, needs: [load == none], effects: [load = wood], removes: true, duration: 1}
  hew:
    at: rock
    needs: [tool == pick, load == none, rock.stone >= 1]
    effects: [rock.stone -= 1, load = stone]
    duration: 4
  bring_$stuff:
    for: [{stuff: wood}, {stuff: stone}]
    at: site
    needs: [load == $stuff]
    effects: [load = none, site.$stuff += 1]
    duration: 1
  # For one who comes back from a meal with a load that nobody wants any more.
  put_down: {needs: [load != none], effects: [load = none], cost: 50}
  raise: {at: site, needs: [site.wood >= 5, site.stone >= 3], becomes: house, duration: 8}
  forage: {at: bush, needs: [bush.berries >= 1], effects: [bush.berries -= 1, food], duration: 2}
  eat: {at: fire, needs: [food], effects: [not food, hunger = 0], duration: 6}

goals:
  dine: {when: [hunger >= 80], wants: [hunger <= 10], priority: 2}

jobs:
  build:
    at: site
    wants: [site.wood >= 5, site.stone >= 3]
    then: {becomes: house}
    priority: 1
