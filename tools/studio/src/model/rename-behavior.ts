// Renames a tree, a machine or a state, and every use of it, those through text variables included.

import * as y from "../yaml/value";
import { sameName } from "./expression";
import { renameOwnState, stateNames } from "./machine";
import { requireName } from "./names";
import { argument, type Kinds } from "./node";
import { definitionPath, definitionsOf, type Place } from "./place";
import { renameInSections } from "./templates";
import { renameText, stateHolders, treeHolder, withSources } from "./text-flow";
import { argumentsIn, mapArguments } from "./walk";

/** For a tree or a machine. */
export function renameDefinition(file: y.Value, kinds: Kinds, place: Place, to: string): y.Value {
  const from = place.name;
  const inActions = (all: y.Value, old: string, next: string) =>
    renameInSections(all, { actions: ["behavior"] }, old, next);
  requireName(
    to,
    definitionsOf(file).map(({ name }) => name),
  );
  // A tree comes before a node of the same name, and before a variable.
  if (kinds.has(to) && inActions(file, to, from) !== file) {
    throw new Error(`An action is performed by the node "${to}".`);
  }
  const holders = argumentsIn(file, kinds).flatMap((it) => {
    if (it.kind.name !== "subtree" || it.name !== "tree") return [];
    const holder = treeHolder(file, it.place, y.textOf(it.value));
    if (holder && sameName(y.textOf(it.value), to)) {
      throw new Error(`"${it.place.name}" runs the tree that the variable "${to}" names.`);
    }
    const listed = argument(it.node, it.kind, "one_of");
    const mayRun = listed?.kind !== "list" || y.textsOf(listed).some((one) => sameName(one, from));
    return holder && mayRun ? [holder] : [];
  });
  const stored = renameText(file, kinds, withSources(file, kinds, holders), from, to);
  const used = mapArguments(stored, kinds, (value, { kind, name }) => {
    if (kind.name !== "subtree" || (name !== "tree" && name !== "one_of")) return value;
    return y.mapTexts(value, (text) => (sameName(text, from) ? to : text));
  });
  return y.renameKey(inActions(used, from, to), [place.section], from, to);
}

export function renameState(
  file: y.Value,
  kinds: Kinds,
  place: Place,
  from: string,
  to: string,
): y.Value {
  const path = definitionPath(place);
  const holdersOf = (machine: Place) =>
    withSources(file, kinds, stateHolders(file, kinds, machine));
  const holders = holdersOf(place);
  const rivals = definitionsOf(file).filter(
    (other) =>
      other.name !== place.name &&
      stateNames(y.get(file, ...definitionPath(other))).some((name) => sameName(name, from)) &&
      [...holdersOf(other)].some((holder) => holders.has(holder)),
  );
  const isOwn = ({ name }: Place) => name === place.name;
  const isRival = ({ name }: Place) => rivals.some((rival) => rival.name === name);
  const [rival] = rivals;
  if (
    rival &&
    renameText(file, kinds, holders, from, to, (it) => !isOwn(it) && !isRival(it)) !== file
  ) {
    throw new Error(
      `"${rival.name}" has a state "${from}" in the same variable, so it is unclear which is meant ` +
        "where that is set. Give each machine a variable of its own.",
    );
  }
  const stored = renameText(file, kinds, holders, from, to, (it) => !isRival(it));
  return y.update(stored, path, (machine) => renameOwnState(machine, from, to));
}
