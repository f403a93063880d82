import { Agent } from "../agents/agent.js";
import * as check from "../convert/arguments.js";
import { writeValue } from "../convert/values.js";
import type { Domain } from "../domain/domain.js";
import { writeDeclared } from "../domain/names.js";
import type { Conditions, Value } from "../types.js";
import * as c from "../wasm/declarations.js";
import { allocate, reserve, storeText, writeU32, writeU64 } from "../wasm/scratch.js";
import { Scene } from "./scene.js";

/** What to plan for, and from where. */
export interface Request {
  /** One of the domain's goals. */
  goal?: string;
  /** A goal made on the spot, in place of `goal`. */
  wants?: Conditions;
  /** Whose facts are the start. By default the domain's start. */
  agent?: Agent;
  /** Changes facts of the start. */
  set?: Readonly<Record<string, Value>>;
  /** Actions that the plan may not use. */
  disable?: readonly string[];
  /** Added to the costs of these actions. */
  extraCosts?: Readonly<Record<string, number>>;
  /** The objects that the plan can use. */
  surroundings?: Scene;
  /** By default "best". */
  mode?: c.Mode;
  /** The search's whole budget. By default 4,000,000. */
  expansions?: number;
}

const KEYS = [
  "goal",
  "wants",
  "agent",
  "set",
  "disable",
  "extraCosts",
  "surroundings",
  "mode",
  "expansions",
];
const checkMode = check.oneOf(c.Mode);
const checkCosts = check.entriesOf(check.notNegative);

/** Writes only the fields that are given, since many plans take about a microsecond. @internal */
export function storeRequest(domain: Domain, request: Request): number {
  for (const key in check.record(request, "request")) {
    if (!KEYS.includes(key)) throw check.unknownName("key", key, "request", KEYS);
  }
  const { goal, wants, agent, surroundings, mode, expansions } = request;
  const { at, bytes } = c.goap_request;
  const raw = allocate(bytes);
  writeU32(raw + at.size, bytes);
  if (goal !== undefined) writeU32(raw + at.goal, domain.ids.find(c.GOAP_GOAL, goal).id);
  if (wants !== undefined)
    writeU32(raw + at.wants, storeText(check.commaList(wants, "request.wants")));
  if (mode !== undefined) writeU32(raw + at.mode, checkMode(mode, "request.mode"));
  if (expansions !== undefined)
    writeU64(raw + at.expansions, check.limit(expansions, "request.expansions"));
  if (agent !== undefined)
    writeU64(raw + at.agent, check.instanceOf(Agent)(agent, "request.agent").handle);
  if (surroundings !== undefined) {
    writeU64(
      raw + at.surroundings,
      check.instanceOf(Scene)(surroundings, "request.surroundings").handle,
    );
  }
  writeSettings(raw, domain, request);
  return raw;
}

function writeSettings(
  raw: number,
  { ids }: Domain,
  { set = {}, disable, extraCosts }: Request,
): void {
  const facts = Object.keys(check.record(set, "request.set"));
  const disabled = disable === undefined ? [] : check.texts(disable, "request.disable");
  const costs = extraCosts === undefined ? [] : checkCosts(extraCosts, "request.extraCosts");
  const count = facts.length + disabled.length + costs.length;
  const { at, bytes } = c.goap_setting;
  let next = reserve(count * bytes);
  writeU32(raw + c.goap_request.at.settings, next);
  writeU32(raw + c.goap_request.at.settingCount, count);
  /** Gives the address of the setting's value. */
  const add = (id: number) => {
    writeU32(next + at.id, id);
    next += bytes;
    return next - bytes + at.value;
  };
  for (const name of facts) {
    const fact = ids.find(c.GOAP_FACT, name);
    writeDeclared(add(fact.id), fact, set[name]);
  }
  for (const [name, cost] of costs)
    writeValue(add(ids.find(c.GOAP_ACTION, name).id), c.GOAP_REAL, cost, name);
  for (const name of disabled)
    writeValue(add(ids.find(c.GOAP_ACTION, name).id), c.GOAP_FLAG, false, name);
}
