// One node of a tree, in each form that docs/characters/trees.md allows. An edit keeps the form
// where it can.

import type { Kind, Parameter } from "../api/types";
import * as y from "../yaml/value";
import { assignmentArguments, literalText, quotedAssignment, readOperand } from "./assignment";

export type Kinds = ReadonlyMap<string, Kind>;

export interface Point {
  x: number;
  y: number;
}

const OTHER_KEYS = ["do", "note", "position"];

export function kindName(node: y.Value): string {
  if (node.kind === "scalar") return node.text;
  return node.entries.find(({ key }) => !OTHER_KEYS.includes(key))?.key ?? "";
}

/** A kind that nothing describes is a leaf of the game's. */
export function kindOf(node: y.Value, kinds: Kinds): Kind {
  const name = kindName(node);
  const leaf = { builtIn: false, category: "Game", sentence: "", note: "", parameters: [] };
  return kinds.get(name) ?? { ...leaf, name, children: "none" };
}

const asMap = (node: y.Value) => (node.kind === "scalar" ? y.map([[node.text, y.nothing]]) : node);

/** A name alone needs no map, unless that holds a comment. */
function simplest(node: y.Value): y.Value {
  const [only, other] = y.pairsOf(node);
  const bare = only && !other && y.isEmpty(only.value) && !y.hasComment(only);
  return bare ? y.scalar(only.key) : node;
}

/** The key under which the node has its children, or would get them. */
export function childrenKey(node: y.Value, kind: Kind): string {
  const [first] = kind.parameters;
  if (y.get(node, "do") || kind.children === "none") return "do";
  const given = y.get(node, kind.name);
  const holdsThem = y.isEmpty(given) ? kind.children === "some" : given?.kind === "list";
  return !first || (holdsThem && first.type !== "flag") ? kind.name : "do";
}

export function withChildren(node: y.Value, kind: Kind, children: readonly y.Entry[]): y.Value {
  const key = childrenKey(node, kind);
  const old = y.get(node, key);
  const [only] = children;
  if (!only) {
    if (y.isEmpty(old)) return node;
    // The comments of a `do` with a single child are the child's, and leave with it.
    if (key === "do" && old?.kind === "list") return simplest(y.clear(node, [key]));
    return simplest(y.set(node, [key], key === "do" ? undefined : y.nothing));
  }
  const bare = old?.kind !== "list" && children.length === 1 && !y.hasComment(only);
  const single = bare && (kind.children === "one" || !y.isEmpty(old));
  return y.set(asMap(node), [key], single ? only.value : y.withItems(old, children));
}

/** By the parameters' names. The first of a kind that nothing describes has the empty name. */
export function argumentsOf(node: y.Value, kind: Kind): readonly y.Entry[] {
  const given = y.get(node, kind.name);
  if (!given || y.isEmpty(given) || childrenKey(node, kind) === kind.name) return [];
  if (given.kind === "map") return given.entries;
  if (kind.name !== "set") return [{ key: kind.parameters[0]?.name ?? "", value: given }];
  return assignmentArguments(y.textOf(given));
}

export function argument(node: y.Value, kind: Kind, name: string): y.Value | undefined {
  return argumentsOf(node, kind).find(({ key }) => key === name)?.value;
}

export function withArgument(node: y.Value, kind: Kind, name: string, value?: y.Value): y.Value {
  let result: y.Value = asMap(node);
  const given = y.get(result, kind.name);
  if (childrenKey(node, kind) === kind.name && !y.isEmpty(given)) {
    result = y.set(y.set(result, ["do"], given), [kind.name], y.nothing);
  }
  const named = given?.kind === "map" ? given : undefined;
  const entries = argumentsOf(node, kind);
  const all = y.set(named ?? { kind: "map", entries, style: "flow" }, [name], value);
  const quoted = kind.name === "set" && !named && quotedAssignment(all, y.textOf(given));
  if (quoted) return y.set(result, [kind.name], quoted);
  const [only, other] = y.pairsOf(all);
  const first = only?.key === (kind.parameters[0]?.name ?? "") && kind.name !== "set";
  const short = !named && !other && first && only?.value.kind !== "map";
  return simplest(y.set(result, [kind.name], !only ? y.nothing : short ? only.value : all));
}

export function withKind(node: y.Value, name: string): y.Value {
  if (node.kind === "scalar") return y.scalar(name);
  return kindName(node) === ""
    ? y.set(node, [name], y.nothing)
    : y.renameKey(node, [], kindName(node), name);
}

/** Sets or removes a key beside the kind, such as `note`. */
export function withField(node: y.Value, key: string, value: y.Value | undefined): y.Value {
  return value || y.get(node, key) ? simplest(y.set(asMap(node), [key], value)) : node;
}

export function positionOf(owner: y.Value | undefined): Point | undefined {
  const [x, top] = y.textsOf(y.get(owner, "position")).map(Number);
  return x !== undefined && top !== undefined && Number.isFinite(x + top)
    ? { x, y: top }
    : undefined;
}

export function pointValue(point: Point | undefined): y.Value | undefined {
  return (
    point &&
    y.list(
      [point.x, point.y].map((it) => y.scalar(String(Math.round(it)))),
      "flow",
    )
  );
}

/** An argument as it is typed into one field. */
export function argumentText(value: y.Value | undefined, parameter?: Parameter): string {
  if (value?.kind === "map") return y.show(y.get(value, "text") ?? value);
  if (value?.kind !== "list") return y.textOf(value);
  const parts = y.textsOf(value);
  if (parameter?.type === "flag") {
    return parts.map((it) => (parts.length > 1 && / or /.test(it) ? `(${it})` : it)).join(" and ");
  }
  return ["point", "target"].includes(parameter?.type ?? "")
    ? `(${parts.join(", ")})`
    : y.show(value);
}

/**
 * The argument that a typed text stands for, in place of `old`. Text that was not a name does not
 * become one, and `set` takes quotes as its short form does.
 */
export function typedArgument(
  text: string,
  old: y.Value | undefined,
  parameter: Parameter,
  assigns: boolean,
): y.Value | undefined {
  if (text === "") return undefined;
  if (parameter.type !== "text") return y.scalar(text);
  const typed = assigns ? readOperand(text) : y.scalar(text);
  if (literalText(old) === undefined) return typed;
  return y.set(old, ["text"], y.get(typed, "text") ?? typed);
}

/** How the node reads, such as "Wait 2 s". */
export function sentenceOf(node: y.Value, kind: Kind): string {
  const given = argumentsOf(node, kind);
  const parameter = (name: string) => kind.parameters.find((it) => it.name === name);
  const shown = ({ key, value }: y.Entry) => argumentText(value, parameter(key));
  const sentence = kind.sentence.replace(/\{([^{}]+)\}/g, (_, name: string) => {
    const entry = given.find(({ key }) => key === name);
    return entry ? shown(entry) : (parameter(name)?.default ?? "…");
  });
  const rest = given.filter(({ key }) => !kind.sentence.includes(`{${key}}`));
  const details = rest.map((entry) => `${entry.key} ${shown(entry)}`.trim()).join(", ");
  return [sentence, details].filter(Boolean).join(" · ");
}
