import { loadEntity, loadSeconds } from "../convert/values.js";
import type { Names } from "../domain/names.js";
import type { Entity, Whole } from "../types.js";
import { askList, loadFlag } from "../wasm/calls.js";
import { goap_step } from "../wasm/declarations.js";
import { wasm } from "../wasm/module.js";
import { loadU32, loadWhole } from "../wasm/scratch.js";
import type { Scene } from "./scene.js";

/** Only plans in which time matters have waits, and only very long ones have loops. */
export type Step =
  /** `target` is the entity that the plan has chosen, or 0. */
  | { kind: "action"; action: string; times: Whole; target: Entity }
  /** A wait that is not `deliberate` lasts just until the next step can start. */
  | { kind: "wait"; seconds: number; deliberate: boolean }
  | { kind: "loop"; repeat: Step[]; times: Whole };

/** @internal */
export function loadStep(ids: Names, address: number): Step {
  const { at, bytes } = goap_step;
  const action = ids.nameOf(loadU32(address + at.action));
  const times = loadWhole(address + at.times);
  if (action !== undefined)
    return { kind: "action", action, times, target: loadEntity(address + at.target) };
  const loop = loadU32(address + at.loop);
  if (loop === 0) {
    return {
      kind: "wait",
      seconds: loadSeconds(address + at.wait),
      deliberate: loadFlag(address + at.deliberate),
    };
  }
  return {
    kind: "loop",
    repeat: askList(bytes, (each) => loadStep(ids, each), wasm.goap_loop_steps, loop),
    times,
  };
}

/** Such as "chop x10, wait 4 s, sell". A scene gives the targets their names. */
export function stepsText(steps: readonly Step[], scene?: Scene): string {
  const textOf = (step: Step) => {
    if (step.kind === "wait") return `wait ${step.seconds} s`;
    const times = step.times === 1 ? "" : ` x${step.times}`;
    if (step.kind === "loop") return `(${stepsText(step.repeat, scene)})${times}`;
    const target = step.target === 0 ? "" : ` at ${scene?.name(step.target) ?? `#${step.target}`}`;
    return step.action + target + times;
  };
  return steps.map(textOf).join(", ");
}
