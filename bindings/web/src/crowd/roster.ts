import { Agent, describeAgent } from "../agents/agent.js";
import type { AgentType } from "../agents/agent-type.js";
import { askList } from "../wasm/calls.js";
import { wasm } from "../wasm/module.js";
import { loadU64 } from "../wasm/scratch.js";
import type { Crowd } from "./crowd.js";
import { Group } from "./group.js";

/** Keeps one JavaScript object for each of a crowd's agents and groups. */
export class Roster {
  /** By name. */
  readonly types = new Map<string, AgentType>();
  readonly #agents = new Map<bigint, Agent>();
  readonly #groups = new Map<bigint, Group>();
  /** Those that are gone, but may still be in a callback or an event. */
  #departed: Agent[] = [];

  constructor(private readonly crowd: Crowd) {}

  /** In the order in which they take their turns. */
  agents(): Agent[] {
    return this.#handles().flatMap((handle) => this.#agents.get(handle) ?? []);
  }

  addAgent(handle: bigint, place: Agent["place"]): Agent {
    const agent = new Agent(this.crowd, handle, place);
    this.#agents.set(handle, agent);
    return agent;
  }

  group(handle: bigint, type: AgentType): Group {
    const group = this.#groups.get(handle) ?? new Group(handle, type);
    this.#groups.set(handle, group);
    return group;
  }

  has(each: Agent | Group): boolean {
    return this.#agents.has(each.handle) || this.#groups.has(each.handle);
  }

  /** Of a group, its members go too. */
  remove(gone: Agent | Group): void {
    const agents =
      gone instanceof Agent
        ? [gone]
        : [...this.#agents.values()].filter((each) => each.group === gone);
    for (const agent of agents) {
      this.#agents.delete(agent.handle);
      this.#departed.push(agent);
    }
    this.#groups.delete(gone.handle);
  }

  forgetDeparted(): void {
    this.#departed = [];
  }

  /** After a restore or a reload, which may bring agents, end them or change their types. */
  refresh(): void {
    const types = new Map([...this.types.values()].map((type) => [type.keptHandle, type]));
    for (const group of this.#groups.values())
      group.currentType = this.types.get(group.type.name) as AgentType;
    const handles = new Set(this.#handles());
    for (const agent of this.#agents.values()) if (!handles.has(agent.handle)) this.remove(agent);
    for (const handle of handles) {
      const info = describeAgent(handle);
      const type = types.get(info.type) as AgentType;
      const place = {
        type,
        entity: info.entity,
        group: info.group ? this.group(info.group, type) : undefined,
      };
      (this.#agents.get(handle) ?? this.addAgent(handle, place)).place = place;
    }
  }

  #handles(): bigint[] {
    return askList(8, loadU64, wasm.goap_crowd_agents, this.crowd.handle);
  }
}
