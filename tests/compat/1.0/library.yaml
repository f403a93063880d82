trees:
  baking:
    tags: [work]
    parameters:
      seconds: {type: real, default: 1.0, range: [2, 0.5]}
    root:
      sequence:
        - knead: seconds
        - cooldown: 0.5
          note: The oven.
          position: [40, 80]
          do:
            wait: 1
  rounds:
    root:
      reactive_selector:
        - guard: coins > 1000
          do:
            stay: count
        - patrol: {path: round, there_and_back: true}
machines:
  porter:
    variable: doing
    states:
      working:
        update:
          reach: earn
      walking:
        enter:
          walk: 1
        update:
          subtree: rounds
      done:
        final: true
    transitions:
      - {from: working, to: walking, on: bell}
      - {from: working, to: done, after: success}
