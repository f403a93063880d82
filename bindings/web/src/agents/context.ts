import * as check from "../convert/arguments.js";
import { target as checkTarget, entityOf, storeValue } from "../convert/values.js";
import { writeDeclared } from "../domain/names.js";
import type { Entity, Target, Value, Whole } from "../types.js";
import { ask, call, loadFlag } from "../wasm/calls.js";
import * as c from "../wasm/declarations.js";
import { wasm } from "../wasm/module.js";
import { loadU32, loadWhole, scoped } from "../wasm/scratch.js";
import { load } from "../wasm/structs.js";
import { type Agent, agentOf } from "./agent.js";
import { type Shape, storeShape } from "./shapes.js";

/** What a callback is told. Its methods work only during the call. Times are seconds. */
export class Context {
  readonly agent: Agent;
  readonly entity: Entity;
  /** The agent's clock. */
  readonly time: number;
  /** Since the behavior's last update; 0 in its first. */
  readonly elapsed: number;
  /** What the step's action declares, less what was spent of it offline. */
  readonly stepDuration: number;
  /** The agent is catching up. */
  readonly offline: boolean;
  /** What the step's check chose. A check has one only when it is asked again during a step. */
  readonly target: Target | undefined;
  /** The channel on which a message is arriving. */
  readonly arriving: string | undefined;

  /** @internal */
  constructor(address: number) {
    const raw = load(c.goap_context, address);
    this.agent = agentOf(raw.agent);
    this.entity = raw.entity;
    this.time = raw.time;
    this.elapsed = raw.elapsed;
    this.stepDuration = raw.stepDuration;
    this.offline = raw.offline !== 0;
    this.target = raw.target as Target | undefined;
    this.arriving = this.agent.ids.nameOf(raw.arriving);
  }

  /** From the agent's own stream, which is saved with it. Both ends are included. */
  random(low: number, high: number): number;
  random(low: Whole, high: Whole): Whole;
  random(low: Whole, high: Whole): Whole {
    const ends = [BigInt(check.whole(low, "low")), BigInt(check.whole(high, "high"))] as const;
    return ask(loadWhole, wasm.goap_agent_random, this.agent.handle, ...ends);
  }

  /** For a check: the mover has lately failed to reach the target, so another would be better. */
  avoids(target: Target): boolean {
    return scoped(() =>
      ask(loadFlag, wasm.goap_agent_avoids, this.agent.handle, storeTarget(target)),
    );
  }

  /** Travels for the time since the last update. */
  moveToward(target: Target, range = 0): c.MoveStatus {
    const near = check.notNegative(range, "range");
    const status = scoped(() =>
      ask(loadU32, wasm.goap_agent_move_toward, this.agent.handle, storeTarget(target), near),
    );
    return check.nameOf(c.MoveStatus, status);
  }

  /** Tells the mover that the journey is given up. */
  halt(): void {
    call(wasm.goap_agent_halt, this.agent.handle);
  }

  /** Sends a message that goes only to the game, as an event. */
  command(channel: string, payload: Value = true): void {
    const declared = this.agent.ids.find(c.GOAP_VARIABLE, channel);
    scoped(() => {
      const value = storeValue((address) => writeDeclared(address, declared, payload));
      call(wasm.goap_agent_command, this.agent.handle, declared.id, value);
    });
  }

  /** For a crowd that `draws`. */
  draw(shape: Shape): void {
    scoped(() => call(wasm.goap_agent_draw, this.agent.handle, storeShape(shape)));
  }
}

const storeTarget = (target: Target): number => storeValue(checkTarget(target, "the target"));

/** Deals one blow, and says whether it was the last. The context is the attacker's. */
export type Strike = (context: Context, target: Entity, damage: number) => boolean;

/** @internal */
export function strikeHandler(strike: Strike | undefined): c.Callbacks["goap_strike"] | undefined {
  if (!strike) return undefined;
  return (context, target, damage) =>
    Number(
      check.flag(strike(new Context(context), entityOf(target), damage), "the result of strike"),
    );
}
