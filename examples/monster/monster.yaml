# A monster that roams around its lair, and hunts only as far as its leash.
format: 1

blackboard:
  # Its sight and memory set these three.
  sees_enemy: false
  enemy: entity
  last_seen: point

  doing: text

machines:
  monster:
    variable: doing
    states:
      patrol:
        enter: {walk: 1.2}
        update: {wander: {radius: 3, wait: 1.5, activity: sniff}}
      chase:
        enter: {run: 3}
        update: {chase: {target: enemy, range: 1, leash: 8.5}}
      attack:
        note: It reaches further than the chase closes in, so a step back does not end it.
        update: {attack: {target: enemy, range: 1.8, swing: 0.3, cooldown: 0.7, damage: 10}}
      return:
        note: Nothing distracts it on the way, so it cannot be held at the end of its leash.
        enter: {walk: 2}
        update: return_to_spawn
    transitions:
      - {from: patrol, to: chase, when: sees_enemy}
      - {from: chase, to: attack, after: success}
      - {from: chase, to: return, after: failure}
      - {from: attack, to: chase, after: failure}
      - {from: attack, to: return, after: success}
      - {from: return, to: patrol, after: either}
