import type { Kind, Parameter } from "../api/types";
import * as y from "../yaml/value";
import { sameName } from "./expression";
import { argument } from "./node";
import { definitionPath, findDefinition, type Place } from "./place";
import { parametersOf, variablesOf } from "./variables";

/** The type of a name as it is seen from inside a tree or a machine, or "any". */
export function typeOfName(file: y.Value, place: Place, name: string): string {
  const known = [...parametersOf(y.get(file, ...definitionPath(place))), ...variablesOf(file)];
  return known.find((it) => sameName(it.name, name))?.type ?? "any";
}

/** The trees and machines that a node may run. */
export function subtreesOf(node: y.Value, kind: Kind): string[] {
  if (kind.name !== "subtree") return [];
  const listed = argument(node, kind, "one_of");
  return y.textsOf(y.isEmpty(listed) ? argument(node, kind, "tree") : listed);
}

/** The kind's parameters, with those and the types that follow from the node's arguments. */
export function parametersFor(file: y.Value, place: Place, node: y.Value, kind: Kind): Parameter[] {
  const [first, second] = kind.parameters;
  if (!kind.builtIn || !first) return kind.parameters;
  if (first.accepts === "variable") {
    const type = typeOfName(file, place, y.textOf(argument(node, kind, first.name)));
    return [{ ...first, type: "any" }, ...(second ? [{ ...second, type }] : [])];
  }
  const passed = subtreesOf(node, kind).flatMap((name) => {
    const subtree = findDefinition(file, name);
    return subtree ? parametersOf(y.get(file, ...definitionPath(subtree))) : [];
  });
  return [...kind.parameters, ...new Map(passed.map((it) => [it.name, it])).values()];
}
