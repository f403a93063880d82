# Every key of a domain file, once. The tests damage it, and save it in other ways.
$schema: ../../schema/domain.schema.json
format: 1
note: Every key.
facts:
  hurt: false
  gold: {type: whole, start: 1000, min: 0, max: 5000, clamp: true, shared: false, note: Coins.}
  at: {one_of: [camp, forêt]}
  has_$item: {for: [{item: 도끼}], start: false}
  stars: {type: big, start: 1e400, rate: shine, cap: 1e500 * (1 + gold)}
  absent: false
travel_cost: 0.5
kinds:
  tree: {height: 3}
  log: {}
derived:
  bold: daring > 0.5
  worth_$item: {for: [{item: 도끼}], is: "if(has_$item, 3, 0)", note: A price.}
  shine: {sum: gold + 2}
  boost: {product: 6}
actions:
  dig:
    needs: [not hurt, at == forêt]
    effects: [gold += 1]
    cost: 1.5
    duration: 2
    expects: [has_도끼]
    keep_while: [gold < 4000]
    committed: true
    offline: false
    refills: true
    behavior: watch
    outcomes: [{chance: 0.25, effects: ["gold += random(1, boost)"]}]
  retire: {reset: {keep: [stars]}}
  fell: {at: tree, needs: [tree.height >= 2], becomes: log}
  lift: {at: log, same_as: fell, removes: true}
jobs:
  clear: {at: tree, wants: [tree.height >= 2], then: [{becomes: log}, {removes: true}], when: [not hurt], priority: 2, share: 1}
goals:
  earn: {wants: [gold > 9], when: [not hurt], keep_while: [gold > 0], priority: 0.5, once: true}
  hurry: {wants: [gold > 20], minimize: time, priority: -1}
  grow: {maximize: gold, when: [hurt], priority: -2}
timers:
  tax: {every: 60 + gold, when: [gold > 0], effects: [gold -= 1], shared: false}
away: {flag: absent, limit: 60 * boost}
renames: {coins: gold}
blackboard:
  daring: 0.5
  phase: text
  route: {type: list of points, start: [[1, 2.5, 3]], shared: false, note: A path.}
channels:
  noise: point
moods:
  fear:
    raised_by: [{on: noise, by: 0.5}, {completed: dig}, {failed: dig}, {reached: earn}]
    half_life: 2.5
    threshold: 0.25
    speed: 1.5
trees:
  rest:
    parameters:
      time: {type: real, default: 1.5, accepts: anything, range: [1, 2], follows: daring}
    tags: [idle]
    kinds: [orc]
    min_difficulty: 0.5
    counters: {daring: 0.5}
    editor: {zoom: 2}
    root:
      sequence:
        - {wait: {seconds: time}, note: A pause., position: [10, 20]}
        - {guard: [hurt], do: {invert: {condition: hurt}}}
        - {retry: 2, do: [{set: {variable: daring, value: 0.25}}]}
        - send: {channel: noise, payload: [1, 2, 3]}
        - reach: earn
machines:
  watch:
    start: calm
    variable: phase
    states:
      calm: {enter: choose, update: {subtree: {tree: rest, time: 2}}, exit: {wait: 1}}
      gone: {final: true, position: [0, 0]}
    transitions:
      - {from: [calm], to: gone, when: [hurt], on: noise, after: either}
