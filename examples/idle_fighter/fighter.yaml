# Flee to the safe zone when health is low, and otherwise clear the arena. The game senses all three
# facts, so the effects only tell the planner what to expect.
format: 1

facts:
  health_low: false
  at_safe_zone: false
  enemy_count: {start: 3, min: 0, max: 100}

actions:
  attack_nearest_enemy:
    cost: 2
    needs: [not health_low]
    effects: [enemy_count -= 1]
  flee:
    cost: 1
    needs: [health_low]
    effects: [at_safe_zone]

goals:
  survive:
    when: [health_low]
    wants: [at_safe_zone]
    priority: 10
  clear_enemies:
    wants: [enemy_count == 0]
    priority: 1
