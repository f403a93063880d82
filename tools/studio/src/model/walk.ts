// Visits the arguments of all nodes, whatever their form.

import type { Kind, Parameter } from "../api/types";
import * as y from "../yaml/value";
import { joinAssignment, readOperand, splitAssignment, writeOperand } from "./assignment";
import { childrenKey, type Kinds, kindOf } from "./node";
import { parametersFor } from "./parameters";
import { definitionPath, definitionsOf, PARTS, type Place } from "./place";

/** A node, and the tree or machine that has it. */
export interface Site {
  place: Place;
  node: y.Value;
  kind: Kind;
}

export interface Argument extends Site {
  /** Empty for the first of a kind that nothing describes. */
  name: string;
  /** Nothing unless the kind is described and has it. */
  parameter?: Parameter;
}

export function mapDefinitions(
  file: y.Value,
  change: (definition: y.Value, place: Place) => y.Value,
): y.Value {
  return definitionsOf(file).reduce(
    (all, place) => y.update(all, definitionPath(place), (it) => change(it, place)),
    file,
  );
}

/** Changes what follows the kind of each node in the file, loose ones included. */
export function mapNodeArguments(
  file: y.Value,
  kinds: Kinds,
  change: (given: y.Value, site: Site) => y.Value,
): y.Value {
  return mapDefinitions(file, (definition, place) => {
    const nodes = (held: y.Value) => (held.kind === "list" ? y.mapValues(held, node) : node(held));
    const node = (it: y.Value): y.Value => {
      const kind = kindOf(it, kinds);
      return y.mapValues(it, (value, key) => {
        if (key === childrenKey(it, kind)) return nodes(value);
        return key === kind.name ? change(value, { place, node: it, kind }) : value;
      });
    };
    const editor = (it: y.Value) => y.update(it, ["loose"], nodes);
    const state = (it: y.Value) =>
      y.mapValues(it, (value, key) => {
        if (key === "editor") return y.mapValues(value, editor);
        return PARTS.some((part) => part === key) ? node(value) : value;
      });
    return y.mapValues(definition, (value, key) => {
      if (key === "root") return node(value);
      if (key === "editor") return editor(value);
      return key === "states" ? y.mapValues(value, state) : value;
    });
  });
}

/** Changes each argument of each node in the file. */
export function mapArguments(
  file: y.Value,
  kinds: Kinds,
  change: (value: y.Value, argument: Argument) => y.Value,
): y.Value {
  return mapNodeArguments(file, kinds, (given, site) => {
    if (y.isEmpty(given)) return given;
    const parameters = parametersFor(file, site.place, site.node, site.kind);
    const visit = (value: y.Value, name: string) =>
      change(value, { ...site, name, parameter: parameters.find((it) => it.name === name) });
    if (given.kind === "map") return y.mapValues(given, visit);
    if (site.kind.name !== "set") {
      const name = parameters[0]?.name ?? "";
      const changed = visit(given, name);
      return changed.kind === "map" ? y.map([[name, changed]], "flow") : changed;
    }
    return y.mapTexts(given, (text) => {
      const parts = splitAssignment(text);
      const variable = y.textOf(visit(y.scalar(parts.variable), "variable"));
      const operand =
        parts.sign && writeOperand(visit(readOperand(parts.value), "value"), parts.value);
      return joinAssignment({ ...parts, variable, value: operand ?? parts.value });
    });
  });
}

/** Every argument of the file, with its value. */
export function argumentsIn(file: y.Value, kinds: Kinds): (Argument & { value: y.Value })[] {
  const all: (Argument & { value: y.Value })[] = [];
  mapArguments(file, kinds, (value, argument) => {
    all.push({ ...argument, value });
    return value;
  });
  return all;
}
