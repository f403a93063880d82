# How enemies weigh things up. The game only sets the facts, and tells them when they are hit.

facts:
  health: {start: 100, max: 100, clamp: true}
  mana: {start: 100, max: 100, clamp: true}
  threat: {start: 0.0, max: 1, clamp: true}
  distance: {start: 20.0, max: 100, clamp: true}
  cover: {start: 0.0, max: 1, note: How good the nearest cover is.}
  tactic: {one_of: [none, take_cover, retreat, attack, flank, snipe]}
  move: {one_of: [none, approach, charge, smash, back_off, shoot]}
  damage: 0

channels:
  hit: whole
  taunt:

moods:
  fear:
    raised_by: {on: hit, by: hit / 40}
    half_life: 3
    speed: 1.5
  anger:
    raised_by: [{on: taunt, by: 0.6}, {on: hit, by: 0.05}]
    half_life: 10

# The mage plans. Its urges are curves over health and mana, and so is the price of a fireball.
actions:
  fireball:
    duration: 2
    cost: 1 + 8 * falling(mana, 30, 70)
    needs: mana >= 25
    effects: [mana -= 25, damage += 30]
  spark: {duration: 1, cost: 2, needs: mana >= 5, effects: [mana -= 5, damage += 10]}
  heal: {duration: 2, needs: mana >= 20, effects: [mana -= 20, health += 40]}
  meditate: {duration: 2, cost: 6, effects: mana += 30}

goals:
  hurt_them: {wants: damage >= old(damage) + 30, priority: 0.5}
  survive: {wants: health >= 80, priority: "logistic(health, 45, -0.15)"}
  recharge: {wants: mana >= 80, keep_while: health > 30, priority: "0.8 * falling(mana, 10, 30)"}

trees:
  soldier:
    note: Takes up the tactic that scores best, unless its own is nearly as good.
    root:
      score_selector: {margin: 0.1}
      do:
        - scored: fuzzy_and(rising(cover, 0.2, 0.7), fuzzy_or(rising(threat, 0.5, 0.9), mood == fear))
          do: {subtree: {tree: adopt, chosen: take_cover}}
        - scored: fuzzy_and(falling(health, 15, 45), rising(threat, 0.2, 0.6), fuzzy_not(cover))
          do: {subtree: {tree: adopt, chosen: retreat}}
        - scored: 0.8 * fuzzy_and(rising(health, 20, 60), falling(distance, 6, 14)) + 0.7 * degree(mood == anger)
          do: {subtree: {tree: adopt, chosen: attack}}
        - scored: 0.8 * fuzzy_and(rising(health, 30, 70), trapezoid(distance, 6, 14, 22, 32))
          do: {subtree: {tree: adopt, chosen: flank}}
        - scored: 0.8 * fuzzy_and(logistic(distance, 27, 0.4), fuzzy_not(rising(threat, 0.5, 1)))
          do: {subtree: {tree: adopt, chosen: snipe}}

  brute:
    note: Charges from afar, and smashes what it reaches.
    root:
      repeat:
      do:
        selector:
          - {guard: distance <= 2, do: {subtree: {tree: make, made: smash}}}
          - subtree: {tree: make, made: charge, closer: "min(5, distance - 1)"}

  archer:
    note: Keeps from 5 to 15 units away, and shoots from there.
    root:
      repeat:
      do:
        score_selector:
          - scored: falling(distance, 6, 8)
            do: {subtree: {tree: make, made: back_off, closer: -4}}
          - scored: rising(distance, 13, 15)
            do: {subtree: {tree: make, made: approach, closer: 3}}
          - scored: trapezoid(distance, 6, 8, 13, 15)
            do: {subtree: {tree: make, made: shoot}}

  mage:
    root: choose

  adopt:
    parameters: {chosen: text}
    root:
      sequence: [{set: tactic = chosen}, {repeat: , do: {wait: 1}}]

  make:
    note: One move, which takes a second.
    parameters: {made: text, closer: 0.0}
    root:
      sequence: [{set: move = made}, {set: distance -= closer}, {wait: 1}]
