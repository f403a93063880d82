# A bakery, in most of what a domain file of goap 1.0 can say.
format: 1
note: Bakers fetch flour, bake it and sell the loaves.

renames: {pennies: coins}

facts:
  coins: {start: 0, shared: true, note: The till.}
  flour: {start: 0, min: 0, max: 8}
  loaves: 0
  warmth: {type: real, start: 1, max: 1, clamp: true}
  lit: false
  at: {one_of: [bakery, mill], start: bakery}

blackboard:
  doing: text
  customer: entity
  last_seen: point
  round: {type: list of points, start: [(0, 0, 0), (6, 0, 0)]}
  tactic: {start: bake}
  aggression: 0.5

channels:
  bell:
  shout: {type: point, shared: true}

actions:
  go_$place:
    for: [{place: bakery, far: 2}, {place: mill, far: 3}]
    cost: $far
    duration: $far
    needs: [at != $place]
    effects: [at = $place]
  fetch:
    duration: 1
    needs: at == mill
    effects: [flour += 4]
  light:
    duration: 0.5
    needs: [at == bakery, not lit]
    effects: [lit]
    committed: true
  bake:
    duration: 2 + floor(loaves / 1000)
    behavior: baking
    needs: [at == bakery and lit, flour >= 2]
    effects: [flour -= 2, loaves += 1]
  sell:
    needs: [loaves >= 2]
    effects: [loaves -= 2, coins += max(7, loaves)]
  wait_for_warmth:
    duration: 5
    offline: false
    expects: [warmth += 0.5]

goals:
  earn:
    wants: [coins >= old(coins) + 7]
    keep_while: [warmth > 0]
    priority: 1
  warm_up:
    when: [warmth < 0.01]
    wants: [warmth >= 0.5]
    priority: 2 * falling(warmth, 0, 0.5)

timers:
  draft: {every: 4, when: [not lit], effects: [warmth *= 0.5]}
  rent: {every: 100, shared: true, effects: [coins -= 1]}

moods:
  pride:
    half_life: 30
    threshold: 0.4
    speed: 1.5
    raised_by: [{completed: bake, by: 0.25}, {reached: earn, by: 0.5}, {on: bell, by: -1}]

trees:
  baking:
    parameters: {seconds: {default: 1.0, range: [2, 0.5]}}
    tags: [work]
    root:
      sequence:
        - knead: {for: seconds}
        - cooldown: 0.5
          do: {wait: 1}
          note: The oven.
          position: [40, 80]
  rounds:
    root:
      reactive_selector:
        - guard: coins > 1000
          do: {stay: {activity: count}}
        - patrol: {path: round, there_and_back: true}

machines:
  porter:
    variable: doing
    states:
      working:
        update: {reach: earn}
      walking:
        enter: {walk: 1}
        update: {subtree: rounds}
      done: {final: true}
    transitions:
      - {from: working, to: walking, on: bell}
      - {from: working, to: done, after: success}
