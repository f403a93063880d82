import { type BigNumber, loadBig } from "../big-number.js";
import * as check from "../convert/arguments.js";
import { entryOf, loadSeconds, loadValue, storeValue } from "../convert/values.js";
import type { Crowd } from "../crowd/crowd.js";
import type { Group } from "../crowd/group.js";
import { loaderOf, type Names, writeDeclared } from "../domain/names.js";
import { loadStep, type Step } from "../planning/steps.js";
import type { Conditions, Entity, Value, Whole } from "../types.js";
import { ask, askList, call, callUnless, loadFlag } from "../wasm/calls.js";
import * as c from "../wasm/declarations.js";
import { wasm } from "../wasm/module.js";
import { restore, save } from "../wasm/saves.js";
import * as scratch from "../wasm/scratch.js";
import { type Loaded, load, store } from "../wasm/structs.js";
import type { AgentType } from "./agent-type.js";
import { type CheckResult, writeCheck } from "./bindings.js";
import { type Goal, type Order, type Share, storeGoal } from "./orders.js";

/** What an agent is doing. Times are seconds. */
export interface AgentInfo {
  /** A goal's name, or one such as "order 1". */
  goal: string | undefined;
  /** That of the running step. A wait has none. */
  action: string | undefined;
  /** Of the running step or wait. */
  stepElapsed: number;
  stepDuration: number;
  /** Its clock. */
  time: number;
  /** Of detail. */
  level: number;
  paused: boolean;
}

/** What taps would do. */
export interface Quote {
  /** How many can be afforded. */
  times: Whole;
  /** What they take in all, from each fact that an effect lowers. */
  prices: Record<string, BigNumber>;
}

// For callbacks, which are told only the handle. A crowd keeps its agents.
const everyAgent = new Map<bigint, WeakRef<Agent>>();
const forget = new FinalizationRegistry<bigint>((handle) => everyAgent.delete(handle));

/** @internal */
export const agentOf = (handle: bigint): Agent => everyAgent.get(handle)?.deref() as Agent;

/** @internal */
export function describeAgent(handle: bigint): Loaded<typeof c.goap_agent_info> {
  return scratch.scoped(() => {
    const info = store(c.goap_agent_info);
    call(wasm.goap_agents_describe, storeHandle(handle), 1, info);
    return load(c.goap_agent_info, info);
  });
}

const storeHandle = (handle: bigint): number => scratch.storeArray([handle], 8, scratch.writeU64);
const checkOrder = check.integer(2 ** 31, 2 ** 32 - 1);

/**
 * One agent of a crowd, from `crowd.add`. What the game changes takes effect in its next turn,
 * before any time passes. Times are seconds.
 */
export class Agent {
  readonly crowd: Crowd;
  /** @internal */
  readonly handle: bigint;
  /** @internal */
  place: { type: AgentType; group: Group | undefined; entity: Entity };

  /** @internal */
  constructor(crowd: Crowd, handle: bigint, place: Agent["place"]) {
    this.crowd = crowd;
    this.handle = handle;
    this.place = place;
    everyAgent.set(handle, new WeakRef(this));
    forget.register(this, handle);
  }

  get type(): AgentType {
    return this.place.type;
  }

  get group(): Group | undefined {
    return this.place.group;
  }

  get entity(): Entity {
    return this.place.entity;
  }

  /** @internal */
  get ids(): Names {
    return this.place.type.domain.ids;
  }

  /** A fact, a variable or a derived value, in its own type. A derived value may have none. */
  get(name: string): Value | undefined {
    const declared = this.ids.readable(name);
    return ask(loaderOf(declared), wasm.goap_agent_get, this.handle, declared.id);
  }

  /** These four throw unless the value is of their type. */
  getFlag(name: string): boolean {
    return this.#getAs(c.GOAP_FLAG, name) as boolean;
  }

  /** A whole or real number. */
  getNumber(name: string): number {
    return this.#getAs(c.GOAP_REAL, name) as number;
  }

  /** Any number. A derived value is computed in big numbers throughout. */
  getBig(name: string): BigNumber {
    return this.#getAs(c.GOAP_BIG, name) as BigNumber;
  }

  /** A text or a choice. */
  getText(name: string): string {
    return this.#getAs(c.GOAP_TEXT, name) as string;
  }

  /** Sets a fact or a variable, and throws if the value does not fit. */
  set(name: string, value: Value): void {
    const declared = this.ids.writable(name);
    scratch.scoped(() => {
      const raw = storeValue((address) => writeDeclared(address, declared, value));
      call(wasm.goap_agent_set, this.handle, declared.id, raw);
    });
  }

  /** A gain stops at the fact's cap. It throws if the sum is out of the fact's range. */
  add(fact: string, amount: Whole | BigNumber): void {
    const declared = this.ids.find(c.GOAP_FACT, fact);
    scratch.scoped(() => {
      const raw = storeValue((address) => writeDeclared(address, declared, amount));
      call(wasm.goap_agent_add, this.handle, declared.id, raw);
    });
  }

  send(channel: string, payload: Value = true): void {
    const declared = this.ids.find(c.GOAP_VARIABLE, channel);
    scratch.scoped(() => {
      const raw = storeValue((address) => writeDeclared(address, declared, payload));
      call(wasm.goap_agent_send, this.handle, declared.id, raw);
    });
  }

  /** The value of an expression such as "falling(health, 20, 50)". It is read anew in every call. */
  evaluate(expression: string): Value | undefined {
    return scratch.scoped(() => {
      const text = scratch.storeText(check.text(expression, "the expression"));
      return ask(loadValue, wasm.goap_agent_evaluate, this.handle, text);
    });
  }

  /** The level of a mood, from 0 to 1. */
  mood(name: string): number {
    return ask(
      loadValue,
      wasm.goap_agent_get,
      this.handle,
      this.ids.find(c.GOAP_MOOD, name).id,
    ) as number;
  }

  /** How many steps of the action have succeeded. */
  completed(action: string): Whole {
    return ask(loadValue, wasm.goap_agent_get, this.handle, this.#action(action)) as Whole;
  }

  /** Whether the goal has `once` and has been met. */
  reached(goal: string): boolean {
    return ask(loadFlag, wasm.goap_agent_reached, this.handle, this.ids.find(c.GOAP_GOAL, goal).id);
  }

  info(): AgentInfo {
    const { goal, action, stepElapsed, stepDuration, time, level, paused } = describeAgent(
      this.handle,
    );
    const names = { goal: this.ids.nameOf(goal), action: this.ids.nameOf(action) };
    return { ...names, stepElapsed, stepDuration, time, level, paused: paused !== 0 };
  }

  /** What is left of its plan, the running step included. */
  plan(): Step[] {
    return askList(
      c.goap_step.bytes,
      (at) => loadStep(this.ids, at),
      wasm.goap_agent_plan,
      this.handle,
    );
  }

  /** Says where each goal and order stands, and why. It searches, so it is not for every frame. */
  explain(): string {
    return ask(scratch.loadTextAt, wasm.goap_agent_explain, this.handle);
  }

  /** Whether `tap` would apply the action. No callback is asked, so one may still refuse. */
  canTap(action: string): boolean {
    return ask(loadFlag, wasm.goap_agent_can_tap, this.handle, this.#action(action));
  }

  /** Applies an action at once, beside whatever the agent is doing. It gives false if it cannot. */
  tap(action: string): boolean {
    return callUnless(c.GOAP_REFUSED, wasm.goap_agent_tap, this.handle, this.#action(action));
  }

  /**
   * Taps until one fails, at most `times` times, and gives how many did not. The result is that of
   * single taps, but a run of equal ones is quick. Of others, it makes at most a million.
   */
  tapMany(action: string, times: Whole = Number.POSITIVE_INFINITY): Whole {
    const most = check.count(times, "times");
    return ask(
      scratch.loadWhole,
      wasm.goap_agent_tap_many,
      this.handle,
      this.#action(action),
      most,
    );
  }

  /** What `tapMany` would do. It asks no callback and draws no outcome. */
  quoteTaps(action: string, times: Whole = Number.POSITIVE_INFINITY): Quote {
    const { at, bytes } = c.goap_price;
    const loadPrice = (price: number) => [
      this.ids.nameOf(scratch.loadU32(price + at.fact)),
      loadBig(price + at.total),
    ];
    return scratch.scoped(() => {
      const affordable = scratch.reserve(8);
      const taps = [this.#action(action), check.count(times, "times"), affordable] as const;
      const prices = askList(bytes, loadPrice, wasm.goap_agent_quote_taps, this.handle, ...taps);
      return { times: scratch.loadWhole(affordable), prices: Object.fromEntries(prices) };
    });
  }

  /** How long until they hold, if only rates and timers change the facts. `Infinity` is never. */
  timeUntil(conditions: Conditions): number {
    return scratch.scoped(() => {
      const text = scratch.storeText(check.commaList(conditions, "the conditions"));
      return ask(loadSeconds, wasm.goap_agent_time_until, this.handle, text);
    });
  }

  /** The same, until the action can be tapped. */
  timeUntilReady(action: string): number {
    return ask(loadSeconds, wasm.goap_agent_time_until_ready, this.handle, this.#action(action));
  }

  /** Adds a goal that stands until it is met or canceled. */
  order(goal: Goal): Order {
    return scratch.scoped(() =>
      ask(scratch.loadU32, wasm.goap_agent_order, this.handle, storeGoal(goal)),
    );
  }

  /** Gives false if the order no longer stands. */
  cancelOrder(order: Order): boolean {
    return callUnless(
      c.GOAP_NOT_FOUND,
      wasm.goap_agent_cancel_order,
      this.handle,
      checkOrder(order, "the order"),
    );
  }

  /** Those that stand, oldest first. */
  orders(): Order[] {
    return askList(4, scratch.loadU32, wasm.goap_agent_orders, this.handle);
  }

  /** Its part in a job. That is among its orders, and canceling it returns it. */
  share(): Share | undefined {
    const raw = scratch.scoped(() => {
      const share = store(c.goap_share);
      call(wasm.goap_agent_share, this.handle, share);
      return load(c.goap_share, share);
    });
    const job = this.ids.nameOf(raw.job);
    return job === undefined ? undefined : { ...raw, job, exchanged: raw.exchanged !== 0 };
  }

  /** The result of a check that has no callback. It holds until it is set again. */
  setCheck(action: string, result: CheckResult): void {
    scratch.scoped(() => {
      const raw = store(c.goap_check);
      writeCheck(raw, result, "the result");
      call(wasm.goap_agents_set_checks, storeHandle(this.handle), 1, this.#action(action), raw);
    });
  }

  /** Ends a step that a "perform" event began. It gives false if the step has stopped since. */
  report(action: string, succeeded = true): boolean {
    const fields = {
      action: this.#action(action),
      succeeded: Number(check.flag(succeeded, "succeeded")),
    };
    return scratch.scoped(() =>
      callUnless(
        c.GOAP_REFUSED,
        wasm.goap_agents_report,
        store(c.goap_report, { ...fields, agent: this.handle }),
        1,
      ),
    );
  }

  /** Says that the world has changed: goals without a plan are tried again. */
  wake(): void {
    call(wasm.goap_agent_wake, this.handle);
  }

  /** Puts its next turn ahead of all others, whatever its level. */
  hurry(): void {
    call(wasm.goap_agent_hurry, this.handle);
  }

  /** A paused agent's clock stands still. */
  pause(): void {
    call(wasm.goap_agent_pause, this.handle);
  }

  resume(): void {
    call(wasm.goap_agent_resume, this.handle);
  }

  /** Stops what is running and drops the goal. Its next turn decides afresh. */
  stop(): void {
    call(wasm.goap_agent_stop, this.handle);
  }

  /** Prestige: stops it, and gives every variable and every fact but those in `keep` its start. */
  reset(keep: string | readonly string[] = []): void {
    const ids = check.texts(keep, "keep").map((name) => this.ids.find(c.GOAP_FACT, name).id);
    scratch.scoped(() =>
      call(
        wasm.goap_agent_reset,
        this.handle,
        scratch.storeArray(ids, 4, scratch.writeU32),
        ids.length,
      ),
    );
  }

  /** All of its state, as JSON. */
  save(): string {
    return save(this.handle);
  }

  /** Gives a line for each thing in the save that the content no longer has a place for. */
  restore(json: string): string[] {
    return this.crowd.replacing(() => restore(this.handle, json));
  }

  #action(name: string): number {
    return this.ids.find(c.GOAP_ACTION, name).id;
  }

  #getAs(type: number, name: string): Value {
    const { id } = this.ids.readable(name);
    return scratch.scoped(() =>
      ask(entryOf(type).load, wasm.goap_agents_get, storeHandle(this.handle), 1, id, type),
    );
  }
}
