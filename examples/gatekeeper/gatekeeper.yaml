# The planner decides what to do, and trees do it. An action's effects apply when its tree succeeds.
format: 1

facts:
  armed: false
  gate_clear: false

blackboard:
  # Its sight and memory set these three.
  sees_enemy: false
  enemy: entity
  last_seen: point

actions:
  take_sword:
    effects: [armed]
    behavior: visit_armory
    offline: false
  drive_off:
    needs: [armed]
    effects: [gate_clear]
    behavior: fight
    offline: false
  put_sword_back:
    needs: [armed]
    effects: [not armed]
    behavior: visit_armory
    offline: false

goals:
  keep_the_peace:
    wants: [gate_clear, not armed]

trees:
  visit_armory:
    root:
      sequence:
        - walk: 2
        - move_to: (2, 0, 6)
        - stay: {activity: rummage, seconds: 1}

  fight:
    root:
      sequence:
        - run: 4
        - return_to_spawn
        - condition: sees_enemy
        - chase: {target: enemy, range: 1}
        - attack: {target: enemy, cooldown: 0.8}
