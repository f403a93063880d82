# What an opponent in the arena knows, and the templates that it is made of.

facts:
  lead: {min: -200, max: 200, note: Its health less the player's.}
  health: {start: 100, max: 100}
  stamina: {start: 6, max: 6}
  foe_stamina: {start: 6, max: 6}
  foe_last: {one_of: [rest, strike, heavy, block]}
  move: {one_of: [rest, strike, heavy, block]}
  over: false
  pick: {one_of: [usual, rest, strike, heavy, block]}

blackboard:
  aggression: 0.5
  patience: 0.5

channels:
  look:     # The facts are up to date.
  turn:     # Time to move.

trees:
  make:
    parameters: {made: text}
    root:
      sequence: [{wait_for: turn}, {set: move = made}]

  recover:
    tags: defense
    parameters: {below: {default: 1, range: [1, 3]}}
    root: {guard: stamina < below, do: {subtree: {tree: make, made: rest}}}

  cower:
    tags: special
    parameters: {below: {default: 25, range: [50, 0]}}
    root:
      guard: health < below and foe_stamina > 0
      do: {subtree: {tree: make, made: block}}

  punish:
    note: Hits a player who is out of breath.
    tags: special
    parameters: {below: {default: 1, range: [1, 3]}}
    root:
      guard: foe_stamina < below and stamina >= 3
      do: {subtree: {tree: make, made: heavy}}

  jab:
    tags: attack
    root: {subtree: {tree: make, made: strike}}

  swing:
    tags: attack
    root: {guard: stamina >= 3, do: {subtree: {tree: make, made: heavy}}}

  parry:
    note: Blocks, and the more often the wilder the player is.
    counters: {aggression: 0.8, patience: 0.2}
    parameters: {keenness: {default: 1.0, range: [0, 8], follows: aggression}}
    root:
      guard: foe_stamina > 0
      do:
        random_selector:
          - {scored: keenness, do: {subtree: {tree: make, made: block}}}
          - subtree: jab

  break_through:
    note: Saves up for blows that no block stops.
    counters: {aggression: 0.25, patience: 0.75}
    parameters: {reserve: {default: 3, range: [5, 3], follows: patience}}
    root:
      selector:
        - {guard: stamina >= reserve, do: {subtree: swing}}
        - subtree: {tree: make, made: rest}

  harry:
    note: Interrupts slow blows, and catches the rests between them.
    counters: {aggression: 0.4, patience: 0.3}
    root: {guard: stamina > 0, do: {subtree: jab}}
