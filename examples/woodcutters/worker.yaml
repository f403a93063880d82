# A worker chops a log at a tree of its own, and carries it to a depot.
format: 1

facts:
  has_log: false
  delivered: 0

actions:
  chop:
    duration: 5  # With the walk, for those who are too far away to be shown walking.
    needs: [not has_log]
    effects: [has_log]
  deliver:
    duration: 1
    needs: [has_log]
    effects: [not has_log, delivered += 1]

goals:
  supply:
    wants: [delivered >= old(delivered) + 1]
