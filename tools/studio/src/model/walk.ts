import type { Kind } from "../api/types";
import * as y from "../yaml/value";
import { childrenKey, type Kinds, kindOf } from "./node";
import { PARTS } from "./place";

/** Changes what follows the kind of each node in a tree or a machine, loose ones included. */
export function mapArguments(
  definition: y.Value,
  kinds: Kinds,
  change: (given: y.Value, node: y.Value, kind: Kind) => y.Value,
): y.Value {
  const nodes = (held: y.Value) => (held.kind === "list" ? y.mapValues(held, node) : node(held));
  const node = (it: y.Value): y.Value => {
    const kind = kindOf(it, kinds);
    return y.mapValues(it, (value, key) => {
      if (key === childrenKey(it, kind)) return nodes(value);
      return key === kind.name ? change(value, it, kind) : value;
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
}
