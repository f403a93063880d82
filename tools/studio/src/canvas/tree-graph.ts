import { descendants, type Forest, nodesOf, parentId, ROOT, type TreeNode } from "../model/forest";
import { type Point, positionOf, sentenceOf } from "../model/node";
import { editorPath, type Place, rootPath } from "../model/place";
import * as y from "../yaml/value";
import type { Box, Graph } from "./graph";
import { layout, minus, ORIGIN, plus } from "./layout";

export const NODE = { width: 208, height: 60 };
const ROOT_SIZE = { width: 72, height: 40 };
const GAPS: [number, number] = [44, 12];

export const edgeId = (child: string) => `edge:${child}`;

export function lookOf(kind: TreeNode["kind"]): string {
  if (kind.children !== "none") return kind.children === "one" ? "decorator" : "composite";
  if (kind.name === "subtree") return "subtree";
  return kind.builtIn ? "leaf" : "game";
}

/** A node without a position keeps the place beside its parent that the layout gives it. */
function boxesOf(top: TreeNode, otherwise: Point, folds: ReadonlySet<string>): Box[] {
  const shownUnder = (node: TreeNode) => (folds.has(node.id) ? [] : node.children);
  const shown = (node: TreeNode): TreeNode[] => [node, ...shownUnder(node).flatMap(shown)];
  const nodes = shown(top);
  const auto = layout(
    nodes.map(({ id }) => ({ id, ...NODE })),
    nodes.slice(1).map(({ id }) => ({ from: parentId(id) ?? "", to: id })),
    { gaps: GAPS, tree: true },
  );
  const place = (node: TreeNode, fallback: Point, badge?: string): Box[] => {
    const { id, kind, path, entry } = node;
    const own = positionOf(entry.value);
    const position = own ?? fallback;
    const box = {
      ...NODE,
      id,
      position,
      path,
      badge,
      hidden: folds.has(id) ? descendants(node).length - 1 : 0,
      look: lookOf(kind),
      title: kind.name,
      text: sentenceOf(entry.value, kind),
      note: y.textOf(y.get(entry.value, "note")),
      input: true,
      output: kind.children !== "none",
      follows: own ? undefined : parentId(id),
    };
    const shift = minus(position, auto.get(id) ?? ORIGIN);
    const children = shownUnder(node).flatMap((child, i) => {
      const order = kind.children === "some" ? String(i + 1) : undefined;
      return place(child, plus(auto.get(child.id) ?? ORIGIN, shift), order);
    });
    return [box, ...children];
  };
  return place(top, otherwise);
}

export function treeGraph(
  file: y.Value,
  place: Place,
  forest: Forest,
  folds: ReadonlySet<string> = new Set(),
): Graph {
  const position = positionOf(y.get(file, ...editorPath(place))) ?? ORIGIN;
  const title = place.part?.key ?? "root";
  const path = rootPath(place).slice(0, place.part ? -1 : 2);
  const boxes: Box[] = [
    { ...ROOT_SIZE, id: ROOT, look: "root", title, position, output: true, path },
  ];
  const beside = { x: ROOT_SIZE.width + GAPS[0], y: (ROOT_SIZE.height - NODE.height) / 2 };
  if (forest.top) boxes.push(...boxesOf(forest.top, plus(position, beside), folds));
  for (const node of forest.loose) {
    const below = {
      x: position.x,
      y: Math.max(...boxes.map((it) => it.position.y)) + 2 * NODE.height,
    };
    boxes.push(
      ...boxesOf(node, below, folds).map((box) => ({ ...box, look: `${box.look} loose` })),
    );
  }
  const most = { none: 0, one: 1, some: Number.POSITIVE_INFINITY };
  const illegal = new Set(
    nodesOf(forest).flatMap(({ kind, children }) =>
      children.slice(most[kind.children]).map(({ id }) => id),
    ),
  );
  const lines = boxes.flatMap(({ id }) => {
    const from = parentId(id);
    return from
      ? [{ id: edgeId(id), from, to: id, look: illegal.has(id) ? "error" : undefined }]
      : [];
  });
  return { boxes, lines };
}
