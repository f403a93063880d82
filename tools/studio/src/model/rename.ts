// Renames something, and every use of it. Text that merely spells its name stays.

import type { Kind, Parameter } from "../api/types";
import * as y from "../yaml/value";
import { requireName } from "./names";
import { argument, type Kinds } from "./node";
import { parametersFor, subtreesOf, typeOfName } from "./parameters";
import { definitionPath, definitionsOf, type Place } from "./place";
import { parametersOf, VARIABLE_SECTIONS, variablesOf } from "./variables";
import { mapArguments } from "./walk";

// A name or a number, and the parenthesis that would make it a function.
const WORD = /([\p{L}\p{M}\p{N}_]+)(\s*\()?/gu;

const inText = (text: string, from: string, to: string) =>
  text.replace(WORD, (all, word, call) => (word === from && !call ? to : all));

/** In the expressions under those keys of a map. */
function inFields(owner: y.Value, keys: string[], from: string, to: string): y.Value {
  return y.mapValues(owner, (value, key) =>
    keys.includes(key) ? y.mapTexts(value, (text) => inText(text, from, to)) : value,
  );
}

/** Renames what one tree or machine reads and writes. `file` is as it was before any renaming. */
function inDefinition(
  file: y.Value,
  kinds: Kinds,
  place: Place,
  from: string,
  to: string,
): y.Value {
  const definition = y.get(file, ...definitionPath(place)) ?? y.nothing;
  const isParameter = parametersOf(definition).some(({ name }) => name === from);

  const inArgument = (value: y.Value, parameter?: Parameter): y.Value => {
    if (value.kind === "map" || (parameter?.accepts === "constant" && !isParameter)) return value;
    if (!parameter?.type.includes("text"))
      return y.mapTexts(value, (text) => inText(text, from, to));
    const binds = y.textOf(value) === from && typeOfName(file, place, from) === parameter.type;
    return binds ? y.scalar(to) : value;
  };
  const inNode = (given: y.Value, node: y.Value, kind: Kind): y.Value => {
    const parameters = parametersFor(file, place, node, kind);
    if (given.kind === "map") {
      return y.mapValues(given, (it, key) =>
        inArgument(
          it,
          parameters.find(({ name }) => name === key),
        ),
      );
    }
    if (kind.name !== "set") return inArgument(given, parameters[0]);
    return y.mapTexts(given, (text) => {
      const value = /=\s*(.*)/s.exec(text)?.[1] ?? "";
      const receiver = text.slice(0, text.length - value.length);
      return inText(receiver, from, to) + y.textOf(inArgument(y.scalar(value), parameters[1]));
    });
  };
  const renamed = inFields(mapArguments(definition, kinds, inNode), ["variable"], from, to);
  return y.update(renamed, ["transitions"], (all) =>
    y.mapValues(all, (it) => inFields(it, ["when", "on"], from, to)),
  );
}

function mapDefinitions(
  file: y.Value,
  change: (definition: y.Value, place: Place) => y.Value,
): y.Value {
  return definitionsOf(file).reduce(
    (all, place) => y.update(all, definitionPath(place), (it) => change(it, place)),
    file,
  );
}

/** Facts, their options, variables and channels share one set of names. */
export function takenNames(file: y.Value): string[] {
  const facts = y.pairsOf(y.get(file, "facts"));
  const options = facts.flatMap(({ value }) => y.textsOf(y.get(value, "one_of")));
  return [...facts.map(({ key }) => key), ...options, ...variablesOf(file).map(({ name }) => name)];
}

/** For a variable or a channel. */
export function renameVariable(file: y.Value, kinds: Kinds, from: string, to: string): y.Value {
  requireName(to, takenNames(file));
  const used = mapDefinitions(file, (definition, place) => {
    const parameters = parametersOf(definition).map(({ name }) => name);
    if (parameters.includes(from)) return definition;
    const renamed = inDefinition(file, kinds, place, from, to);
    if (renamed === definition || !parameters.includes(to)) return renamed;
    throw new Error(`"${place.name}" uses "${from}", and has a parameter "${to}".`);
  });
  const goals = y.update(used, ["goals"], (all) =>
    y.mapValues(all, (it) => inFields(it, ["priority", "when"], from, to)),
  );
  const inCause = (cause: y.Value) => inFields(cause, ["on", "by"], from, to);
  const inCauses = (all: y.Value) =>
    all.kind === "list" ? y.mapValues(all, inCause) : inCause(all);
  const moods = y.update(goals, ["moods"], (all) =>
    y.mapValues(all, (it) => y.update(it, ["raised_by"], inCauses)),
  );
  return VARIABLE_SECTIONS.reduce((all, section) => y.renameKey(all, [section], from, to), moods);
}

export function renameParameter(
  file: y.Value,
  kinds: Kinds,
  place: Place,
  from: string,
  to: string,
): y.Value {
  const path = definitionPath(place);
  requireName(to, [
    ...takenNames(file),
    ...parametersOf(y.get(file, ...path)).map(({ name }) => name),
  ]);
  const own = y.renameKey(inDefinition(file, kinds, place, from, to), ["parameters"], from, to);
  return mapDefinitions(y.set(file, path, own), (definition) =>
    mapArguments(definition, kinds, (given, node, kind) => {
      return subtreesOf(node, kind).includes(place.name) ? y.renameKey(given, [], from, to) : given;
    }),
  );
}

/** For a tree or a machine. */
export function renameDefinition(file: y.Value, kinds: Kinds, place: Place, to: string): y.Value {
  requireName(
    to,
    definitionsOf(file).map(({ name }) => name),
  );
  const rename = (value: y.Value) => y.mapTexts(value, (name) => (name === place.name ? to : name));
  const used = mapDefinitions(file, (definition) =>
    mapArguments(definition, kinds, (given, node, kind) => {
      if (kind.name !== "subtree") return given;
      const key = argument(node, kind, "one_of") ? "one_of" : "tree";
      return y.update(given, given.kind === "map" ? [key] : [], rename);
    }),
  );
  const bound = y.update(used, ["actions"], (all) =>
    y.mapValues(all, (it) => y.update(it, ["behavior"], rename)),
  );
  return y.renameKey(bound, [place.section], place.name, to);
}
