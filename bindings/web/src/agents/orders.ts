import * as check from "../convert/arguments.js";
import type { Conditions, Entity } from "../types.js";
import * as c from "../wasm/declarations.js";
import { store } from "../wasm/structs.js";

/** A goal as in a domain file. It needs `wants` or `maximize`. */
export interface Goal {
  wants?: Conditions;
  /** A number to raise as fast as can be. Such a goal is never met. */
  maximize?: string;
  minimize?: "cost" | "time";
  /** Higher is more urgent. By default 0. */
  priority?: number | string;
  when?: Conditions;
  keepWhile?: Conditions;
}

/** One of an agent's orders. The number outlasts a save. */
export type Order = number;

/** A member's part in a job, and why it has been given it. */
export interface Share {
  job: string;
  target: Entity;
  /** Of its plan, as it was given. */
  cost: number;
  /** It has changed places with another, as the team then walks less. */
  exchanged: boolean;
  /** The free member that came next, or 0. */
  rival: Entity;
  /** That one's plan would have cost at least this much. */
  rivalCost: number;
}

const checkGoal = check.options({
  wants: check.commaList,
  maximize: check.text,
  minimize: check.oneOf({ cost: 0, time: c.GOAP_LEAST_TIME }),
  priority: check.expression,
  when: check.commaList,
  keepWhile: check.commaList,
});

/** @internal */
export function storeGoal(goal: Goal): number {
  const given = checkGoal(goal, "goal");
  return store(c.goap_goal_options, { ...given, flags: given.minimize });
}
