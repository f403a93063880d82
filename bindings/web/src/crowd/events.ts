import { type Agent, agentOf } from "../agents/agent.js";
import * as check from "../convert/arguments.js";
import type { Domain } from "../domain/domain.js";
import { writeDeclared } from "../domain/names.js";
import type { Entity, Value, Whole } from "../types.js";
import { ask } from "../wasm/calls.js";
import * as c from "../wasm/declarations.js";
import { wasm } from "../wasm/module.js";
import { loadTextAt, scoped } from "../wasm/scratch.js";
import { type Loaded, load, store } from "../wasm/structs.js";

/** Something that an agent did. */
export class AgentEvent {
  readonly kind: c.EventKind;
  readonly reason: c.Reason;
  /** It may have been removed since. */
  readonly agent: Agent;
  readonly entity: Entity;
  /** The agent's clock, in seconds. */
  readonly time: number;
  readonly goal: string | undefined;
  readonly action: string | undefined;
  readonly channel: string | undefined;
  /** How often the action was done. */
  readonly times: Whole;
  /** A chosen goal's priority, a plan's cost, or the seconds of a back-off or of a step to perform. */
  readonly value: number;
  /** That of a message or a command, or the target of a step to perform. */
  readonly payload: Value | undefined;
  readonly #raw: Loaded<typeof c.goap_event>;
  readonly #domain: Domain;

  /** @internal */
  constructor(address: number) {
    const raw = load(c.goap_event, address);
    this.kind = check.nameOf(c.EventKind, raw.kind);
    this.reason = check.nameOf(c.Reason, raw.reason);
    this.agent = agentOf(raw.agent);
    this.entity = raw.entity;
    this.time = raw.time;
    this.goal = this.agent.ids.nameOf(raw.goal);
    this.action = this.agent.ids.nameOf(raw.action);
    this.channel = this.agent.ids.nameOf(raw.channel);
    this.times = raw.times;
    this.value = raw.value;
    this.payload = raw.payload;
    this.#raw = raw;
    this.#domain = this.agent.type.domain;
  }

  /** A line for a log, such as "attack failed: its target is gone". */
  toString(): string {
    const { kind, reason, goal, action, channel, times, value } = this.#raw;
    const { ids } = this.#domain;
    const payload = (address: number) =>
      writeDeclared(address, ids.describe(channel), this.payload);
    return scoped(() => {
      const fields = { kind, reason, goal, action, channel, times, value };
      const event = store(c.goap_event, channel === 0 ? fields : { ...fields, payload });
      return ask(loadTextAt, wasm.goap_domain_event_text, this.#domain.keptHandle, event);
    });
  }
}
