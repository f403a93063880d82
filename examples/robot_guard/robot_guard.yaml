# A robot that patrols a yard, attacks what it sees, and searches for what it has lost sight of.
format: 1

blackboard:
  # Its sight and memory set these three.
  sees_enemy: false
  enemy: entity
  last_seen: point

  suspicion: 0.0
  doing: text

trees:
  robot:
    note: Each branch interrupts those below it.
    root:
      reactive_selector:
        - guard: sees_enemy
          do:
            sequence:
              - set: {variable: doing, value: attack}
              - set: suspicion = 1
              - run: 2.5
              - attack: {target: enemy, follow: true, range: 3, cooldown: 1.2, turn_rate: 180}
              - set: suspicion = 0
              - stay  # Until it sees that the enemy is gone.
        - guard: suspicion > 0
          note: Seek lets suspicion decay, and clears it on giving up.
          do:
            sequence:
              - set: {variable: doing, value: seek}
              - walk: 1.5
              - seek:
                  last_seen: last_seen
                  radius: 3.5
                  wait: 1
                  activity: look_around
                  suspicion: suspicion
                  half_life: 7
                  threshold: 0.25
        - sequence:
            - set: {variable: doing, value: patrol}
            - walk: 1.5
            - patrol:
                path: [(3, 0, 4), (12, 0, 4), (12, 0, 16), (3, 0, 16)]
                from_nearest: true
                wait: 1
                activity: scan
