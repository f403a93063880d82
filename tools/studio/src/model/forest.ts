// The nodes of one canvas: the tree under its root, and those that are not connected yet.

import type { Kind } from "../api/types";
import * as y from "../yaml/value";
import { childrenKey, type Kinds, kindOf, withChildren } from "./node";
import { editorPath, type Place, rootPath, setEditorKey } from "./place";

/** The id of the root, which has the top node as its one child and is not in the file. */
export const ROOT = "root";

export interface TreeNode {
  /** "top" or "loose0", and then the place of each child, counted from 1: "top/2/1". */
  readonly id: string;
  readonly kind: Kind;
  /** The node as it was read, with its comments. Its `children` count, not those in here. */
  readonly entry: y.Entry;
  /** How the key was written whose only node it is, if it goes when the node does. */
  readonly holder?: y.Source;
  readonly path: y.Path;
  readonly children: readonly TreeNode[];
}

export interface Forest {
  readonly top?: TreeNode;
  readonly loose: readonly TreeNode[];
}

function heldAt(node: TreeNode, owner: y.Value, path: y.Path): TreeNode {
  const entry = y.entryAt(owner, path);
  return entry?.inherited ? node : { ...node, holder: entry?.source };
}

export function readNode(entry: y.Entry, id: string, path: y.Path, kinds: Kinds): TreeNode {
  const kind = kindOf(entry.value, kinds);
  const key = childrenKey(entry.value, kind);
  const held = y.get(entry.value, key);
  const children = y.itemsOf(held).map((child, i) => {
    const childPath = held?.kind === "list" ? [...path, key, i] : [...path, key];
    const node = readNode(child, `${id}/${i + 1}`, childPath, kinds);
    return key === "do" && held?.kind !== "list" ? heldAt(node, entry.value, [key]) : node;
  });
  return { id, kind, entry, path, children };
}

export function readForest(file: y.Value, place: Place, kinds: Kinds): Forest {
  const path = rootPath(place);
  const value = y.get(file, ...path);
  const loosePath = [...editorPath(place), "loose"];
  const top =
    value && !y.isEmpty(value) ? readNode({ key: "", value }, "top", path, kinds) : undefined;
  return {
    top: top && place.part ? heldAt(top, file, path) : top,
    loose: y
      .itemsOf(y.get(file, ...loosePath))
      .map((entry, i) => readNode(entry, `loose${i}`, [...loosePath, i], kinds)),
  };
}

export function writeNode({ entry, kind, children }: TreeNode): y.Entry {
  return y.withValue(entry, withChildren(entry.value, kind, children.map(writeNode)));
}

export function writeForest(file: y.Value, place: Place, { top, loose }: Forest): y.Value {
  const path = rootPath(place);
  // A tree keeps its key while it has no top node. A state's part is optional.
  const held = y.get(file, ...path);
  const none = y.isEmpty(held) ? held : place.part ? undefined : y.nothing;
  const rooted = y.set(file, path, top ? writeNode(top).value : none);
  const old = y.get(file, ...editorPath(place), "loose");
  return setEditorKey(rooted, place, "loose", y.withItems(old, loose.map(writeNode)));
}

export const topsOf = ({ top, loose }: Forest) => (top ? [top, ...loose] : loose);

export const descendants = (node: TreeNode): TreeNode[] => [
  node,
  ...node.children.flatMap(descendants),
];

/** Each before its children. */
export const nodesOf = (forest: Forest) => topsOf(forest).flatMap(descendants);

export const findNode = (forest: Forest, id: string) => nodesOf(forest).find((it) => it.id === id);

export function parentId(id: string): string | undefined {
  if (id === "top") return ROOT;
  return id.includes("/") ? id.slice(0, id.lastIndexOf("/")) : undefined;
}

/** The ids that nodes will have when an edited forest is read again, by those that they have now. */
export function nextIds({ top, loose }: Forest): Map<string, string> {
  const ids = new Map([[ROOT, ROOT]]);
  const visit = (node: TreeNode, id: string) => {
    ids.set(node.id, id);
    for (const [i, child] of node.children.entries()) visit(child, `${id}/${i + 1}`);
  };
  if (top) visit(top, "top");
  for (const [i, node] of loose.entries()) visit(node, `loose${i}`);
  return ids;
}
