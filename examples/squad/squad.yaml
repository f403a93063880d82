# A soldier. All four run this file, and the one who leads gives the orders.
format: 1

facts:
  # The squad sets these three.
  order: {one_of: [none, hold, support, flank, form_up]}
  leads: false
  alert: false

  in_position: false
  phase: {one_of: [start, scouting, assault, done]}

blackboard:
  rank: 0
  enemy: entity
  last_seen: point
  order_position: point

channels:
  orders: text

actions:
  # The leader's.
  send_scout:
    needs: [phase == start]
    effects: [phase = scouting]
    behavior: scouting_orders
    offline: false
  direct_assault:
    needs: [phase == scouting, alert]
    effects: [phase = assault]
    behavior: assault_orders
    offline: false
  regroup:
    needs: [phase == assault, not alert]
    effects: [phase = done]
    behavior: last_orders
    offline: false

  # Everyone's. Those without a behavior are done on getting to the order's position.
  go_ahead: {needs: [order == hold], effects: [order = none]}
  fall_in: {needs: [order == form_up], effects: [order = none]}
  suppress:
    needs: [order == support]
    effects: [order = none]
    behavior: covering_fire
    offline: false
  go_round:
    needs: [order == flank]
    effects: [in_position]
    behavior: flanking
    offline: false
  open_fire:
    needs: [order == flank, in_position]
    effects: [order = none, not in_position]
    behavior: aimed_fire
    offline: false

goals:
  reach_$stage:
    for: [{stage: scouting}, {stage: assault}, {stage: done}]
    when: [leads]
    wants: [phase == $stage]
  follow_$kind:
    for: [{kind: hold}, {kind: support}, {kind: flank}, {kind: form_up}]
    when: [order == $kind]
    keep_while: [order == $kind]
    wants: [order == none]
    priority: 1

trees:
  scouting_orders:
    root:
      give_order: {order: hold, position: "(11, 0, 10)", count: 1}
  assault_orders:
    root:
      sequence:
        - give_order: {order: support, position: last_seen, count: 1}
        - give_order: {order: flank, position: last_seen, first: 2}
        - take_cover: {tags: cover, threat: last_seen}
  last_orders:
    root:
      give_order: {order: form_up, position: "(27, 0, 10)", first: 0}

  covering_fire:
    root:
      attack: {target: enemy, range: 13, damage: 0}
  flanking:
    root:
      sequence:
        - run
        - selector:
            - sequence:
                - condition: rank % 2 == 1
                - flank: {threat: enemy, distance: 6, side: left}
            - flank: {threat: enemy, distance: 6, side: right}
        - walk
  aimed_fire:
    root:
      attack: {target: enemy, range: 7, swing: 0.5, cooldown: 0.5}
