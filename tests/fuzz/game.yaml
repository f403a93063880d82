# A little of everything that a file can say, and that an agent can have in its save.
format: 1

facts:
  at: {one_of: [camp, forest], start: camp}
  order: {one_of: [none, hold, form_up]}
  tactic: {one_of: [bold, wary]}
  alert: false
  wood: {start: 0, max: 9}
  debt: {start: -5, min: -100}
  gold: {start: 0, shared: true}
  health: {type: real, start: 1, max: 1, clamp: true}
  금화: 0.5
  mills: {start: 1.0, rate: 0.25, cap: 3 + wood}
  flour: {type: big, start: 0, rate: yield * mills}
  gone: false

derived:
  yield: pow(1.5, wood) * if(gone, 0.5, 1)

away: {flag: gone, limit: 60}

blackboard:
  enemy: entity
  prey: entity
  last_seen: point
  post: point
  suspicion: 0.0
  rank: 0
  doing: text
  duty: {start: rounds}
  route: {type: list of points, start: [(0, 0, 0), (2, 0, 0), (2, 0, 2)]}
  omen: {start: false, shared: true}
  aggression: 0.5
  patience: 0.5

channels:
  hit: whole
  noise: point
  orders: text

moods:
  fear: {raised_by: {on: hit, by: hit / 10}, half_life: 1, speed: 1.5}
  anger: {raised_by: [{failed: dig, by: 0.4}, {reached: earn}], half_life: 5}

actions:
  go_$place:
    for: [{place: camp}, {place: forest}]
    duration: 0.2
    needs: [at != $place]
    effects: [at = $place]
  chop: {duration: 0.3, needs: [at == forest], effects: [wood += 1, health -= 0.1]}
  dig: {cost: 0.5, duration: 0.1, effects: [wood += 1], behavior: give_up, offline: false}
  sell:
    cost: 1 + falling(health, 0.2, 0.8)
    duration: 0.5
    needs: [wood >= 2]
    effects: [wood -= 2, gold += 5]
    committed: true
    behavior: haggle
  repay: {duration: 0.4, effects: debt += 1}
  bake:
    duration: 0.3
    effects: [flour -= 2 * yield]
    outcomes: [{chance: 0.5, effects: ["debt += random(1, 2)"]}]
  retire: {needs: [flour > 1e400], reset: {keep: [gold]}}
  rest: {duration: 1, expects: health += 0.2}

goals:
  earn: {when: [gold < 20], keep_while: [health > 0], wants: [gold >= old(gold) + 5], priority: 1}
  stock_up: {wants: [flour >= 3], priority: 0.5, once: true}
  dream: {wants: [금화 > 1], priority: 2 + suspicion}
  settle: {when: [omen], wants: [debt >= old(debt) + 2]}

timers:
  heal: {every: 0.7, when: [not alert], effects: [health += 0.1]}
  grind: {every: 3 / (1 + wood), effects: [flour *= 2]}
  interest: {every: 2, effects: [gold += 1], shared: true}

renames: {coins: gold, fell: chop}

trees:
  give_up:
    root: {sequence: [{wait: 0.1}, {condition: false}]}
  haggle:
    root: {sequence: [{stay: {activity: talk, seconds: 0.3}}, {reach: settle}]}
  rounds:
    root:
      parallel:
        - {repeat: , do: {patrol: {path: route, wait: 0.2, there_and_back: true}}}
        - {retry: 3, do: {abort_on: noise, do: {timeout: 0.4, do: {wait_for: orders}}}}
        - {repeat: , do: {condition: rank >= 0}}
  skirmish:
    parameters: {patience_left: 0.5}
    root:
      random_sequence:
        - {force_success: {timeout: patience_left, do: {flock: {radius: 5}}}}
        - {force_success: {flank: {threat: enemy, distance: 1}}}
        - {force_success: {take_cover: {tags: tree, threat: enemy}}}
        - {force_success: {seek: {last_seen: last_seen, suspicion: suspicion, half_life: 0.3}}}
  sentry:
    root:
      reactive_selector:
        - guard: mood == fear
          do: {cooldown: 2, do: {sequence: [run, {set: suspicion = 1}, {subtree: skirmish}]}}
        - score_selector: {margin: 0.1}
          do:
            - scored: rising(health, 0, 1)
              do: {subtree: {tree: duty, one_of: [rounds, skirmish]}}
            - {scored: 0.1, do: choose}

machines:
  monster:
    variable: doing
    states:
      roam:
        enter: {sequence: [{give_order: {order: form_up, position: post}}, {walk: 2}]}
        update: {wander: {radius: 2, wait: 0.2}}
        exit: {wait: 0.3}
      hunt:
        enter: {find_nearest: {tags: foe, into: prey}}
        update:
          sequence:
            - chase: {target: prey, range: 1, leash: 20}
            - attack: {target: prey, swing: 0.3, cooldown: 0.4, blows: 2}
      back:
        update: return_to_spawn
    transitions:
      - {from: roam, to: hunt, on: hit}
      - {from: hunt, to: back, after: either}
      - {from: back, to: roam, after: either}
