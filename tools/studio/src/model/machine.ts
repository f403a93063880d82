// A machine's states and transitions. Each function takes the machine's own value.

import * as y from "../yaml/value";
import { sameName } from "./expression";
import { freshName, requireName } from "./names";
import { type Point, pointValue } from "./node";

/** Stands for "any state", from which transitions without a `from` start. It is no valid name. */
export const ANY = "*";

/** Stands for the end of a transition that has no `to`. */
export const NOWHERE = "?";

/** One arrow. A transition from several states has several. */
export interface Arrow {
  id: string;
  index: number;
  from: string;
  to: string;
  transition: y.Value;
}

export const statesOf = (machine: y.Value | undefined) => y.pairsOf(y.get(machine, "states"));
export const stateNames = (machine: y.Value | undefined) => statesOf(machine).map(({ key }) => key);
export const transitionsOf = (machine: y.Value | undefined) =>
  y.itemsOf(y.get(machine, "transitions"));

export const startOf = (machine: y.Value | undefined) =>
  y.textOf(y.get(machine, "start")) || stateNames(machine)[0];

export const arrowId = (index: number, from: string) => `arrow:${index}:${from}`;

export function arrowsOf(machine: y.Value | undefined): Arrow[] {
  return transitionsOf(machine).flatMap(({ value: transition }, index) => {
    const to = y.textOf(y.get(transition, "to"));
    const sources = y.textsOf(y.get(transition, "from"));
    return (sources.length > 0 ? [...new Set(sources)] : [ANY]).map((from) => {
      return { id: arrowId(index, from), index, from, to, transition };
    });
  });
}

export function describeTransition(transition: y.Value): string {
  const part = (key: string, word: string) => {
    const text = y.textsOf(y.get(transition, key)).join(" and ");
    return text && `${word} ${text}`;
  };
  const parts = [part("after", "after"), part("on", "on"), part("when", "when")];
  return parts.filter(Boolean).join(", ") || "at once";
}

function withTransitions(machine: y.Value, entries: readonly y.Entry[]): y.Value {
  const old = y.get(machine, "transitions");
  if (entries.length === 0) return y.isEmpty(old) ? machine : y.clear(machine, ["transitions"]);
  return y.set(machine, ["transitions"], y.withItems(old, entries));
}

export function addState(
  machine: y.Value,
  stem: string,
  body: y.Value,
  at: Point,
): [y.Value, string] {
  const name = freshName(stem, stateNames(machine));
  return [y.set(machine, ["states", name], y.set(body, ["position"], pointValue(at))), name];
}

export function appendTransition(machine: y.Value, value: y.Value): y.Value {
  return withTransitions(machine, [...transitionsOf(machine), { key: "", value }]);
}

/** A new transition waits for the state's result, since one that asks for nothing is taken at once. */
export function addTransition(machine: y.Value, from: string, to: string): y.Value {
  if (to === ANY) throw new Error("A transition leads to one state.");
  const pairs = Object.entries({ from, to, after: "success" }).filter(([, text]) => text !== ANY);
  return appendTransition(
    machine,
    y.map(
      pairs.map(([key, text]) => [key, y.scalar(text)]),
      "flow",
    ),
  );
}

/** Removes states, arrows, and the arrows of those states. */
export function removeFromMachine(machine: y.Value, ids: ReadonlySet<string>): y.Value {
  const transitions = transitionsOf(machine).flatMap((entry, index) => {
    const held = y.get(entry.value, "from");
    const sources = y.itemsOf(held);
    const kept = sources.filter(({ value }) => {
      return !ids.has(y.textOf(value)) && !ids.has(arrowId(index, y.textOf(value)));
    });
    const gone = sources.length > 0 ? kept.length === 0 : ids.has(arrowId(index, ANY));
    if (gone || ids.has(y.textOf(y.get(entry.value, "to")))) return [];
    if (kept.length === sources.length) return [entry];
    return [y.withValue(entry, y.set(entry.value, ["from"], y.withItems(held, kept)))];
  });
  let result = withTransitions(machine, transitions);
  for (const name of stateNames(machine)) {
    if (ids.has(name)) result = y.set(result, ["states", name], undefined);
  }
  return ids.has(y.textOf(y.get(result, "start"))) ? y.clear(result, ["start"]) : result;
}

/** Gives a transition the states' new names. */
export function retarget(transition: y.Value, rename: (state: string) => string): y.Value {
  return y.mapValues(transition, (value, key) => {
    return key === "from" || key === "to" ? y.mapTexts(value, rename) : value;
  });
}

/** Only in the machine's own keys. Its variable is `renameState`'s business. */
export function renameOwnState(machine: y.Value, from: string, to: string): y.Value {
  requireName(to, stateNames(machine));
  const rename = (name: string) => (sameName(name, from) ? to : name);
  const renamed = y.update(y.renameKey(machine, ["states"], from, to), ["start"], (start) => {
    return y.mapTexts(start, rename);
  });
  return y.update(renamed, ["transitions"], (all) =>
    y.mapValues(all, (it) => retarget(it, rename)),
  );
}

/** Of the transitions that apply, the first is taken. */
export function reorderTransition(machine: y.Value, index: number, by: -1 | 1): y.Value {
  const entries = [...transitionsOf(machine)];
  if (!entries[index + by]) return machine;
  entries.splice(index + by, 0, ...entries.splice(index, 1));
  return withTransitions(machine, entries);
}
