// Renames a variable, a channel or a parameter, and every use of it. Text that merely spells its
// name stays.

import * as y from "../yaml/value";
import { literal } from "./assignment";
import { isExpression, renameWord, sameName } from "./expression";
import { requireName, requireOperandName } from "./names";
import type { Kinds } from "./node";
import { subtreesOf, typeOfName } from "./parameters";
import { definitionPath, definitionsOf, findDefinition, type Place } from "./place";
import { renameInSections } from "./templates";
import { parametersOf, VARIABLE_SECTIONS, variablesOf } from "./variables";
import { type Argument, argumentsIn, mapArguments, mapDefinitions, mapNodeArguments } from "./walk";

// Few of these may read a variable. Where another does, it is an error that should keep its cause.
export const EXPRESSION_FIELDS = {
  facts: ["rate", "cap"],
  derived: ["is", "sum", "product"],
  actions: ["needs", "keep_while", "effects", "expects", "cost", "duration", "outcomes", "reset"],
  goals: ["priority", "when", "wants", "keep_while", "maximize"],
  timers: ["every", "when", "effects"],
  jobs: ["when", "wants", "then"],
};

/** In the expressions under those keys of a map. */
function inFields(owner: y.Value, keys: string[], from: string, to: string): y.Value {
  return y.mapValues(owner, (value, key) =>
    keys.includes(key) ? y.mapTexts(value, (text) => renameWord(text, from, to)) : value,
  );
}

function renameKeys(owner: y.Value, from: string, to: string): y.Value {
  return y.mapEntries(owner, (it) => (sameName(it.key, from) ? { ...it, key: to } : it));
}

const parameterNames = (file: y.Value, place: Place) =>
  parametersOf(y.get(file, ...definitionPath(place))).map(({ name }) => name.normalize());

const declares = (file: y.Value, place: Place, name: string) =>
  parameterNames(file, place).includes(name.normalize());

/**
 * Facts, their options, derived values, variables and channels share one set of names. `expanded`
 * are those that the library has made of templates and moods.
 */
export function takenNames(file: y.Value, expanded: readonly string[] = []): string[] {
  const facts = y.pairsOf(y.get(file, "facts"));
  const options = facts.flatMap(({ value }) => y.textsOf(y.get(value, "one_of")));
  const variables = variablesOf(file).map(({ name }) => name);
  const declared = [...facts, ...y.pairsOf(y.get(file, "derived"))].map(({ key }) => key);
  return [...declared, ...options, ...variables, ...expanded];
}

const slotOf = ({ kind, name }: Argument) => `${kind.name}/${name}`;

/** The parameters of undescribed nodes that take text, since one of their arguments is nothing else. */
function textSlots(file: y.Value, kinds: Kinds, taken: readonly string[]): Set<string> {
  const all = definitionsOf(file).flatMap((place) => parameterNames(file, place));
  const names = new Set([...taken.map((name) => name.normalize()), ...all]);
  const isText = ({ value }: y.Entry) =>
    value.kind === "map" || (value.kind === "scalar" && !isExpression(value.text, names));
  const undescribed = argumentsIn(file, kinds).filter((it) => !it.parameter);
  return new Set(undescribed.filter((it) => y.itemsOf(it.value).some(isText)).map(slotOf));
}

/** Renames what the trees and machines that are `within` read and write. */
function inDefinitions(
  file: y.Value,
  kinds: Kinds,
  taken: readonly string[],
  within: (place: Place) => boolean,
  from: string,
  to: string,
): y.Value {
  const takesText = textSlots(file, kinds, taken);
  const used = mapArguments(file, kinds, (value, it) => {
    const { place, kind, parameter } = it;
    if (!within(place) || value.kind === "map") return value;
    const type = parameter?.type ?? (takesText.has(slotOf(it)) ? "text" : "any");
    // A variable is no constant, but the argument of a parameter may be.
    if (parameter?.accepts === "constant" && !declares(file, place, from)) return value;
    if (!type.includes("text")) return y.mapTexts(value, (text) => renameWord(text, from, to));

    const text = y.textOf(value);
    if (typeOfName(file, place, from) !== type) return value;
    if (kind.name === "subtree" && it.name === "tree") {
      if (findDefinition(file, text)) return value;
      if (sameName(text, from) && findDefinition(file, to)) {
        throw new Error(
          `"${place.name}" runs the tree that "${from}" names, and "${to}" is a tree.`,
        );
      }
    }
    if (sameName(text, from)) return y.scalar(to);
    // This text would now be taken for the variable.
    const captured = type === "text" && parameter && parameter.accepts !== "variable";
    return captured && sameName(text, to) ? literal(text) : value;
  });
  return mapDefinitions(used, (definition, place) => {
    if (!within(place)) return definition;
    return y.update(inFields(definition, ["variable"], from, to), ["transitions"], (all) =>
      y.mapValues(all, (it) => inFields(it, ["when", "on"], from, to)),
    );
  });
}

/** In what makes trees templates, which reads variables whatever the parameters are called. */
function inTuning(file: y.Value, from: string, to: string): y.Value {
  return mapDefinitions(file, (definition) => {
    const counted = y.update(definition, ["counters"], (all) => renameKeys(all, from, to));
    return y.update(counted, ["parameters"], (all) =>
      y.mapValues(all, (it) => inFields(it, ["follows"], from, to)),
    );
  });
}

export function inMoods(file: y.Value, keys: string[], from: string, to: string): y.Value {
  const inCause = (cause: y.Value) => inFields(cause, keys, from, to);
  const inCauses = (all: y.Value) =>
    all.kind === "list" ? y.mapValues(all, inCause) : inCause(all);
  return y.update(file, ["moods"], (all) =>
    y.mapValues(all, (it) => y.update(it, ["raised_by"], inCauses)),
  );
}

/** Keeps old saves finding the variable, unless the name that they are sent to is still in use. */
function inRenames(file: y.Value, from: string, to: string): y.Value {
  if (["actions", "goals", "timers"].some((section) => y.get(file, section, from))) return file;
  const leading = y
    .pairsOf(y.get(file, "renames"))
    .filter((it) => sameName(y.textOf(it.value), from));
  return leading.reduce((all, { key }) => {
    const changed = y.set(all, ["renames", key], sameName(key, to) ? undefined : y.scalar(to));
    return y.prune(changed, ["renames"]);
  }, file);
}

/** Wherever an expression reads or writes the name. Its declaration stays as it is. */
export function renameOperand(
  file: y.Value,
  kinds: Kinds,
  from: string,
  to: string,
  taken: readonly string[],
): y.Value {
  const sees = (place: Place) => !declares(file, place, from);
  for (const place of definitionsOf(file).filter((it) => sees(it) && declares(file, it, to))) {
    // Renaming it to anything shows whether it is used.
    if (inDefinitions(file, kinds, taken, (it) => it.name === place.name, from, "$") === file)
      continue;
    throw new Error(`"${place.name}" uses "${from}", and has a parameter "${to}".`);
  }
  const within = (place: Place) => sees(place) && !declares(file, place, to);
  let result = inTuning(inDefinitions(file, kinds, taken, within, from, to), from, to);
  result = renameInSections(result, EXPRESSION_FIELDS, from, to);
  result = y.update(result, ["kinds"], (all) =>
    y.mapValues(all, (facts) => y.mapValues(facts, (it) => inFields(it, ["cap"], from, to))),
  );
  result = y.update(result, ["away"], (it) => inFields(it, ["flag", "limit"], from, to));
  return inMoods(result, ["on", "by"], from, to);
}

/** For a variable or a channel. */
export function renameVariable(
  file: y.Value,
  kinds: Kinds,
  from: string,
  to: string,
  expanded: readonly string[] = [],
): y.Value {
  const taken = takenNames(file, expanded);
  requireOperandName(to, taken);
  const result = inRenames(renameOperand(file, kinds, from, to, taken), from, to);
  return VARIABLE_SECTIONS.reduce((all, section) => y.renameKey(all, [section], from, to), result);
}

export function renameParameter(
  file: y.Value,
  kinds: Kinds,
  place: Place,
  from: string,
  to: string,
  expanded: readonly string[] = [],
): y.Value {
  const taken = takenNames(file, expanded);
  requireOperandName(to, [...taken, ...parameterNames(file, place)]);
  // A subtree node has these beside the arguments that it passes on.
  requireName(to, ["tree", "one_of"]);
  const used = inDefinitions(file, kinds, taken, ({ name }) => name === place.name, from, to);
  const passed = mapNodeArguments(used, kinds, (given, site) => {
    const trees = subtreesOf(site.node, site.kind).flatMap((it) => findDefinition(file, it) ?? []);
    if (!trees.some(({ name }) => name === place.name)) return given;
    // Each of a swappable subtree's trees takes the arguments that it knows.
    const others = (name: string) =>
      trees.some((it) => it.name !== place.name && declares(file, it, name));
    const value = y.get(given, from);
    if (others(to) && (value || y.get(given, to))) {
      throw new Error(`"${site.place.name}" swaps "${place.name}" with a tree that takes "${to}".`);
    }
    return value && others(from) ? y.set(given, [to], value) : renameKeys(given, from, to);
  });
  return y.renameKey(passed, [...definitionPath(place), "parameters"], from, to);
}
