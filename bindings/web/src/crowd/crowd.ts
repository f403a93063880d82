import { Agent } from "../agents/agent.js";
import { AgentType } from "../agents/agent-type.js";
import { loadShape, type Shape } from "../agents/shapes.js";
import * as check from "../convert/arguments.js";
import { writePoint } from "../convert/values.js";
import { GoapError } from "../error.js";
import type { Entity, Vec3, Whole } from "../types.js";
import { ask, askList, attempt, call, errorOf, loadLines } from "../wasm/calls.js";
import * as c from "../wasm/declarations.js";
import { wasm } from "../wasm/module.js";
import { Resource } from "../wasm/resource.js";
import { restore, save } from "../wasm/saves.js";
import { loadTextAt, loadU64, scoped, storeArray, storeText } from "../wasm/scratch.js";
import { load, store } from "../wasm/structs.js";
import type { World } from "../world/world.js";
import { type CrowdOptions, storeCrowdOptions } from "./crowd-options.js";
import { AgentEvent } from "./events.js";
import { Group } from "./group.js";
import { Roster } from "./roster.js";
import { Squad } from "./squad.js";
import { addToSummary, type Summary } from "./summary.js";

export interface AgentOptions {
  /** Its body in the world. */
  entity?: Entity;
  /** For its random stream. By default its entity, or else its place in the crowd. */
  seed?: Whole;
}

export interface Frame {
  /** All since the last frame or catch-up, by time and then by agent. */
  events: AgentEvent[];
  /** The crowd's clock, in seconds. */
  time: number;
  turns: number;
  /** Those charged to the budget. */
  expansions: number;
  /** The agents that are due, but get their turn and their time later. */
  waiting: number;
}

/** The most work in a frame. `Infinity` is no limit. */
export interface Budget {
  /** Turns. By default any number. */
  agents?: number;
  /** By default in proportion to the frame's time. */
  expansions?: number;
}

const checkAgent = check.options({ entity: check.entity, seed: check.count });
const checkBudget = check.options({ agents: check.limit, expansions: check.limit });

/** Holds agents of any types, and passes their time. Times are seconds. */
export class Crowd extends Resource {
  readonly world: World | undefined;
  readonly #roster = new Roster(this);
  #events: AgentEvent[] = [];

  constructor(options: CrowdOptions = {}) {
    super();
    this.world = scoped(() => {
      const [address, world, callee] = storeCrowdOptions(options);
      this.create(wasm.goap_crowd_create, address);
      this.keep(world, callee);
      return world;
    });
  }

  /** The agent's clock starts at the crowd's. */
  add(of: AgentType | Group, options: AgentOptions = {}): Agent {
    const { entity = 0, seed } = checkAgent(options, "options");
    const group = of instanceof Group ? of : undefined;
    const type = group?.type ?? check.instanceOf(AgentType)(of, "the type");
    const fields = { entity, seed, ...(group ? { group: group.handle } : { type: type.handle }) };
    const handle = scoped(() =>
      ask(loadU64, wasm.goap_agent_create, this.handle, store(c.goap_agent_options, fields)),
    );
    this.#adopt(type);
    return this.#roster.addAgent(handle, { type, group, entity });
  }

  /** Makes a group without members. */
  addGroup(type: AgentType): Group {
    const handle = ask(loadU64, wasm.goap_group_create, this.handle, handleOf(type));
    this.#adopt(type);
    return this.#roster.group(handle, type);
  }

  /** `restore` needs the types. Adding an agent or a group adds its type too. */
  addType(type: AgentType): void {
    call(wasm.goap_crowd_add_type, this.handle, handleOf(type));
    this.#adopt(type);
  }

  /** Stops an agent, or all of a group, and takes it out. */
  remove(gone: Agent | Group): void {
    if (!(gone instanceof Agent || gone instanceof Group))
      throw check.mismatch("what is removed", "an Agent or a Group", gone);
    if (!this.#roster.has(gone))
      throw new GoapError("not_found", `the ${gone.constructor.name} is not in this crowd`);
    this.#roster.remove(gone);
    call(wasm.goap_destroy, gone.handle);
  }

  /** In the order in which they take their turns. */
  agents(): Agent[] {
    return this.#roster.agents();
  }

  /** @param number The game's own, as in `world.setSquad`. */
  squad(number: number): Squad {
    return new Squad(this, number);
  }

  setBudget(budget: Budget): void {
    const { agents = 0n, expansions = 0n } = checkBudget(budget, "budget");
    call(wasm.goap_crowd_set_budget, this.handle, agents, expansions);
  }

  /** Where the players are, for levels of detail. */
  setViewers(viewers: readonly Vec3[]): void {
    const points = check.listOf(check.point)(viewers, "viewers");
    scoped(() =>
      call(
        wasm.goap_crowd_set_viewers,
        this.handle,
        storeArray(points, c.goap_vec3.bytes, writePoint),
        points.length,
      ),
    );
  }

  /**
   * Plays one frame, of any length. If the game's code throws, its step fails, the frame is played
   * to its end, and the error then comes out here. The events then come with the next frame.
   */
  advance(elapsed: number): Frame {
    const { time, turns, expansions, waiting } = scoped(() => {
      const frame = store(c.goap_frame_report);
      call(wasm.goap_crowd_advance, this.handle, check.microseconds(elapsed, "the time"), frame);
      return load(c.goap_frame_report, frame);
    });
    const work = { turns: Number(turns), expansions: Number(expansions), waiting: Number(waiting) };
    return { events: this.#takeEvents(), time, ...work };
  }

  /**
   * Passes time offline, with exactly the result of playing it.
   * @param budget In expansions, of about a quarter of a microsecond. By default there is no limit.
   */
  catchUp(away: number, budget?: number): Summary {
    const time = check.microseconds(away, "the time away");
    const most = budget === undefined ? 0n : check.limit(budget, "the budget");
    const summary = scoped((): Summary => {
      const raw = store(c.goap_summary);
      const status = attempt(wasm.goap_crowd_catch_up, this.handle, time, most, raw);
      if (status !== c.GOAP_OK && status !== c.GOAP_LOOP && status !== c.GOAP_NO_BODY)
        throw errorOf(status);
      // The time has passed all the same, and a loop has its own line.
      const problems = status === c.GOAP_NO_BODY ? [errorOf(status).message] : [];
      const { finished, elapsed, remaining, forfeited } = load(c.goap_summary, raw);
      const lists = { tallies: [], reached: [], skipped: [], problems, events: this.#takeEvents() };
      return { finished: finished !== 0, elapsed, remaining, forfeited, ...lists };
    });
    if (this.disposed) return summary;
    for (const type of this.#roster.types.values()) addToSummary(summary, this.handle, type);
    return summary;
  }

  /** What behaviors drew in the last frame. */
  shapes(): Required<Shape>[] {
    return askList(c.goap_shape.bytes, loadShape, wasm.goap_crowd_shapes, this.handle);
  }

  /** A text of the game's that is saved with the crowd, such as the real time of the save. */
  get memo(): string {
    return ask(loadTextAt, wasm.goap_crowd_memo, this.handle);
  }

  set memo(text: string) {
    scoped(() =>
      call(wasm.goap_crowd_set_memo, this.handle, storeText(check.text(text, "the memo"))),
    );
  }

  /** All of its agents, as JSON. */
  save(): string {
    return save(this.handle);
  }

  /**
   * It then has just the saved agents. One that was added in the same order as a saved one, with its
   * type and entity, stays valid. Gives a line for each thing that the content has no place for.
   */
  restore(json: string): string[] {
    return this.replacing(() => restore(this.handle, json));
  }

  /** Replaces the type of the same name, whose agents go on as if they had been saved and restored. */
  reload(type: AgentType): string[] {
    return this.replacing(() => {
      const notes = ask(loadLines, wasm.goap_crowd_reload, this.handle, handleOf(type));
      this.#adopt(type);
      return notes;
    });
  }

  /** For work after which there may be other agents, or other names for their ids. @internal */
  replacing<T>(work: () => T): T {
    this.#readEvents();
    const result = work();
    this.#roster.refresh();
    return result;
  }

  #adopt(type: AgentType): void {
    const former = this.#roster.types.get(type.name);
    this.#roster.types.set(type.name, type);
    this.keep(type);
    if (former && former !== type) this.letGo(former);
  }

  #readEvents(): void {
    const events = askList(
      c.goap_event.bytes,
      (at) => new AgentEvent(at),
      wasm.goap_crowd_drain,
      this.handle,
    );
    this.#events = this.#events.length > 0 ? this.#events.concat(events) : events;
    this.#roster.forgetDeparted();
  }

  #takeEvents(): AgentEvent[] {
    // A callback may have disposed it.
    if (!this.disposed) this.#readEvents();
    return this.#events.splice(0);
  }
}

const handleOf = (type: AgentType): bigint => check.instanceOf(AgentType)(type, "the type").handle;
