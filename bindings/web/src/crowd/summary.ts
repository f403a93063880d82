import type { AgentType } from "../agents/agent-type.js";
import type { Whole } from "../types.js";
import { ask, askList, loadLines } from "../wasm/calls.js";
import * as c from "../wasm/declarations.js";
import { wasm } from "../wasm/module.js";
import { loadU32, loadWhole } from "../wasm/scratch.js";
import { load } from "../wasm/structs.js";
import type { AgentEvent } from "./events.js";

/** What happened while the player was away. Times are seconds. */
export interface Summary {
  /** If not, catch up again with no further time. That summary includes this one, but for events. */
  finished: boolean;
  elapsed: number;
  remaining: number;
  /** The most that any agent lost to its domain's limit on time away. It is not in `elapsed`. */
  forfeited: number;
  /** One for each action that was completed or failed, for all agents of a type. */
  tallies: { type: AgentType; action: string; completed: Whole; failed: Whole }[];
  /** One for each milestone that any agent reached. */
  reached: { type: AgentType; goal: string }[];
  /** One for each timer whose effects could not always apply. */
  skipped: { type: AgentType; timer: string; firings: Whole }[];
  /** A line for each skipped timer, each action that was left out, and each search that gave up. */
  problems: string[];
  /** Those from before the catch-up, and with `offlineEvents` its own. */
  events: AgentEvent[];
}

/** Adds what the crowd's agents of one type did. @internal */
export function addToSummary(summary: Summary, crowd: bigint, type: AgentType): void {
  const { ids } = type.domain;
  const owners = [crowd, type.keptHandle] as const;
  const tallies = askList(
    c.goap_tally.bytes,
    (at) => load(c.goap_tally, at),
    wasm.goap_crowd_tallies,
    ...owners,
  );
  tallies.forEach((tally, index) => {
    if (tally.completed === 0 && tally.failed === 0) return;
    summary.tallies.push({ type, action: ids.at(c.GOAP_ACTION, index).name, ...tally });
  });
  for (const goal of askList(4, loadU32, wasm.goap_crowd_reached, ...owners)) {
    summary.reached.push({ type, goal: ids.describe(goal).name });
  }
  for (const { id, name } of ids.all(c.GOAP_TIMER)) {
    const firings = ask(loadWhole, wasm.goap_crowd_skipped, ...owners, id);
    if (firings > 0) summary.skipped.push({ type, timer: name, firings });
  }
  summary.problems.push(...ask(loadLines, wasm.goap_crowd_problems, ...owners));
}
