# Too many orders of purchase to try them all.
facts: {gold: 0, target: 1000, a: 1, b: 1, c: 1, flat: 0, pa: 10, pb: 40, pc: 300, pflat: 5}
actions:
  work: {effects: [gold += (a + flat) * b * c]}
  buy_a: {needs: [gold >= pa], effects: [gold -= pa, a += 3, pa *= 2]}
  buy_b: {needs: [gold >= pb], effects: [gold -= pb, b += 2, pb *= 3]}
  buy_c: {needs: [gold >= pc], effects: [gold -= pc, c *= 2, pc *= 9]}
  buy_flat: {needs: [gold >= pflat], effects: [gold -= pflat, flat += 1, pflat = ceil(pflat * 1.6)]}
goals:
  rich: {wants: [gold >= target]}
