import { AgentType, Crowd, Domain, GoapError, init } from "goap-wasm";
import { expect } from "vitest";

await init();

export const at = (x: number, z = 0) => ({ x, y: 0, z });

/** One agent in a crowd of its own. */
export function spawn(content, { registry = undefined, entity = undefined, ...options } = {}) {
  const crowd = new Crowd({ world: options.world });
  const type = new AgentType(new Domain(content, { registry }), options);
  return { crowd, type, agent: crowd.add(type, { entity }) };
}

/** Gives the events. */
export function play(crowd, seconds: number) {
  return Array.from({ length: 4 * seconds }, () => crowd.advance(0.25).events).flat();
}

export function expectError(status: string, message: string | RegExp, work: () => unknown) {
  expect(work).toThrow(GoapError);
  expect(work).toThrow(message);
  expect(work).toThrow(expect.objectContaining({ status }));
}

export const WOODCUTTER = `
facts: {wood: 0, gold: 0}
actions:
  chop: {duration: 4, effects: [wood += 1]}
  sell: {duration: 5, needs: [wood >= 10], effects: [wood -= 10, gold += 25]}
goals:
  earn: {wants: [gold >= old(gold) + 25]}
`;
