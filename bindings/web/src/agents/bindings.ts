import * as check from "../convert/arguments.js";
import { target } from "../convert/values.js";
import type { Target } from "../types.js";
import { Callee } from "../wasm/callbacks.js";
import * as c from "../wasm/declarations.js";
import { writeU32 } from "../wasm/scratch.js";
import { type Fields, write } from "../wasm/structs.js";
import { Context, type Strike, strikeHandler } from "./context.js";

/** What the world says about an action right now: whether it is available, or else the details. */
export type CheckResult =
  | boolean
  | {
      /** By default true. */
      available?: boolean;
      target?: Target;
      /** Added to the action's cost in a plan. Infinity leaves the action out. */
      extraCost?: number;
    };

/**
 * What the game attaches to one action. Offline, a step has its check, its walk and its outcome,
 * and takes its duration in place of `behavior` or the game's report.
 */
export interface Binding {
  /** Runs for each plan that could use the action, and for its steps. It may only read. */
  check?(context: Context): CheckResult;
  /** Changes the facts in place of the effects. If it gives false, that is undone and the step fails. */
  outcome?(context: Context): boolean;
  /** The tree, machine or registered behavior that performs the step. */
  behavior?: string;
  /** Performs it offline. There are no frames then, so it waits by `until`. */
  offlineBehavior?: string;
  /** The game performs the step: a "perform" event asks for it, and `agent.report` ends it. */
  reported?: boolean;

  /** This and the next three choose the target, and have the step travel to it. */
  safeZone?: Target;
  /** The free entity with the shortest path that has one of them. */
  tags?: string | readonly string[];
  /** The point or entity that it holds. */
  variable?: string;
  /** The nearest entity with one of these tags, which the step follows and `strike`s. */
  enemies?: string | readonly string[];
  strike?: Strike;
  /** The seconds that a blow takes. By default 1. */
  swing?: number;

  /** A step first moves to within this distance of its target. */
  range?: number;
  /** For `tags`: entities that are further do not count. */
  radius?: number;
  /** The cost of each unit of the way. By default 1. */
  pathCost?: number;
  /** A step keeps its target from all other steps that reserve. */
  reserve?: boolean;
  /** It stays reserved until the agent sets off for another. */
  keepTarget?: boolean;
}

const checkDetails = check.options({ available: check.flag, target, extraCost: check.number });

/** @internal */
export function writeCheck(address: number, result: unknown, name: string): void {
  const details = typeof result === "boolean" ? { available: result } : checkDetails(result, name);
  write(c.goap_check, address, { ...details, available: Number(details.available ?? true) });
}

const checkBinding = check.options({
  check: check.callback<Binding["check"]>(),
  outcome: check.callback<Binding["outcome"]>(),
  behavior: check.text,
  offlineBehavior: check.text,
  reported: check.flag,
  safeZone: target,
  tags: check.commaList,
  variable: check.text,
  enemies: check.commaList,
  strike: check.callback<Strike>(),
  swing: check.span,
  range: check.amount,
  radius: check.amount,
  pathCost: check.amount,
  reserve: check.flag,
  keepTarget: check.flag,
});

/** Gives the binding's fields but for `action`, and the callee that they need. @internal */
export function binding(value: unknown, name: string): [Fields<typeof c.goap_binding>, Callee] {
  const { check: ask, outcome, strike, ...given } = checkBinding(value, name);
  const callee = new Callee({
    goap_binding_check:
      ask &&
      ((context, result) => {
        // So it stays if the game's code throws.
        writeU32(result + c.goap_check.at.available, 0);
        writeCheck(result, ask(new Context(context)), `the result of ${name}.check`);
      }),
    goap_binding_outcome:
      outcome &&
      ((context) =>
        Number(check.flag(outcome(new Context(context)), `the result of ${name}.outcome`))),
    goap_strike: strikeHandler(strike),
  });
  const fields = {
    ...given,
    flags:
      check.bitIf(given.reported, c.GOAP_REPORTED) |
      check.bitIf(given.reserve, c.GOAP_RESERVE) |
      check.bitIf(given.keepTarget, c.GOAP_KEEP_TARGET),
    user: callee.user,
    check: callee.pointer("goap_binding_check"),
    outcome: callee.pointer("goap_binding_outcome"),
    strike: callee.pointer("goap_strike"),
  };
  return [fields, callee];
}
