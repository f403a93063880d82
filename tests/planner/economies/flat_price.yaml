# The price never rises, so the best plan hires a great many workers.
facts: {target: 1000, gold: 0, workers: 1}
actions:
  work: {effects: [gold += workers]}
  hire: {needs: [gold >= 100], effects: [gold -= 100, workers += 1]}
goals:
  rich: {wants: [gold >= target]}
