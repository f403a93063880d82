// The library does not read loose nodes, so they are checked as if each were a tree of its own.

import { withoutAnchors } from "../yaml/links";
import * as y from "../yaml/value";
import { statesOf } from "./machine";
import { freshName } from "./names";
import { definitionPath, definitionsOf, editorPath, PARTS, type Place } from "./place";

function treePlaces(file: y.Value): Place[] {
  return definitionsOf(file).flatMap((place) => {
    if (place.section === "trees") return [place];
    const states = statesOf(y.get(file, ...definitionPath(place)));
    return states.flatMap(({ key: state }) =>
      PARTS.map((key) => ({ ...place, part: { state, key } })),
    );
  });
}

const copyOf = (value: y.Value) => withoutAnchors({ key: "", value }).value;

/** The file with those trees, and by each one's name the path of its node. */
export function withLooseAsTrees(file: y.Value): [y.Value, Map<string, y.Path>] {
  const paths = new Map<string, y.Path>();
  let result = file;
  for (const place of treePlaces(file)) {
    const list = [...editorPath(place), "loose"];
    const parameters = y.get(file, ...definitionPath(place), "parameters");
    for (const [i, { value }] of y.itemsOf(y.get(file, ...list)).entries()) {
      const name = freshName(
        "loose_node",
        definitionsOf(result).map((it) => it.name),
      );
      const tree = y.set(
        y.map([["root", copyOf(value)]]),
        ["parameters"],
        parameters && copyOf(parameters),
      );
      result = y.set(result, ["trees", name], tree);
      paths.set(name, [...list, i]);
    }
  }
  return [result, paths];
}
