# Work gets it going, and then interest takes over.
facts: {target: 1000.0, gold: 0.0}
actions:
  work: {effects: [gold += 5]}
  bank: {effects: [gold *= 1.07]}
goals: {rich: {wants: [gold >= target]}}
