import type { AgentType } from "../agents/agent-type.js";

/** Agents of one type that have one value of each shared fact and variable. From `crowd.addGroup`. */
export class Group {
  /** @internal */
  readonly handle: bigint;
  /** @internal */
  currentType: AgentType;

  /** @internal */
  constructor(handle: bigint, type: AgentType) {
    this.handle = handle;
    this.currentType = type;
  }

  get type(): AgentType {
    return this.currentType;
  }
}
