import * as y from "../yaml/value";
import { type Forest, findNode, nodesOf, parentId, ROOT, type TreeNode } from "./forest";
import { type Point, pointValue, withField } from "./node";

export type Positions = ReadonlyMap<string, Point>;

/** Works from the leaves up. A node for which `change` gives nothing is left out. */
function mapNodes(forest: Forest, change: (node: TreeNode) => TreeNode | undefined): Forest {
  const visit = (node: TreeNode): TreeNode[] => {
    const changed = change({ ...node, children: node.children.flatMap(visit) });
    return changed ? [changed] : [];
  };
  return { top: forest.top && visit(forest.top)[0], loose: forest.loose.flatMap(visit) };
}

const changed = (node: TreeNode, value: y.Value) => ({
  ...node,
  entry: y.withValue(node.entry, value),
});

export const placed = (node: TreeNode, at: Point | undefined): TreeNode =>
  changed(node, withField(node.entry.value, "position", pointValue(at)));

export function changeNode(
  forest: Forest,
  id: string,
  change: (node: TreeNode) => y.Value,
): Forest {
  return mapNodes(forest, (node) => (node.id === id ? changed(node, change(node)) : node));
}

export function moveNodes(forest: Forest, positions: Positions): Forest {
  return mapNodes(forest, (it) => (positions.has(it.id) ? placed(it, positions.get(it.id)) : it));
}

export const forgetPositions = (forest: Forest) => mapNodes(forest, (it) => placed(it, undefined));

export const addNodes = (forest: Forest, nodes: readonly TreeNode[]): Forest => ({
  ...forest,
  loose: [...forest.loose, ...nodes],
});

/** Why the node cannot take another child, if it cannot. */
export function whyNoChild(forest: Forest, parent: string): string | undefined {
  if (parent === ROOT) return forest.top && "The root has one child. Put several in a sequence.";
  const node = findNode(forest, parent);
  if (!node) return "Only a node can have children.";
  if (node.kind.children === "none") return `"${node.kind.name}" is a leaf, and has no children.`;
  const full = node.kind.children === "one" && node.children.length > 0;
  return full ? `"${node.kind.name}" has one child. Put several in a sequence.` : undefined;
}

/** Why the edge is illegal, if it is. */
export function whyNoEdge(forest: Forest, parent: string, child: string): string | undefined {
  if (child === ROOT) return "The root has no parent.";
  if (`${parent}/`.startsWith(`${child}/`)) return "A node cannot be under itself.";
  if (parentId(child) !== undefined) return "A node has one parent. Delete its edge first.";
  return whyNoChild(forest, parent);
}

/** Makes a loose node the parent's last child. Throws if that is illegal. */
export function connect(forest: Forest, parent: string, child: string): Forest {
  const refusal = whyNoEdge(forest, parent, child);
  const node = forest.loose.find((it) => it.id === child);
  if (refusal || !node) throw new Error(refusal ?? "Only a node can be a child.");
  const rest = { ...forest, loose: forest.loose.filter((it) => it !== node) };
  if (parent === ROOT) return { ...rest, top: node };
  return mapNodes(rest, (it) =>
    it.id === parent ? { ...it, children: [...it.children, node] } : it,
  );
}

/** Removes nodes, and the edges into `cut`. Whatever loses its parent stays where it is, loose. */
export function remove(
  forest: Forest,
  removed: ReadonlySet<string>,
  cut: ReadonlySet<string>,
  positions: Positions,
): Forest {
  const orphans: TreeNode[] = [];
  const rest = mapNodes(forest, (node) => {
    if (removed.has(node.id)) return undefined;
    const parent = parentId(node.id);
    const stays = !cut.has(node.id) && (!parent || parent === ROOT || !removed.has(parent));
    if (stays) return node;
    const entry = node.holder ? { ...node.entry, source: node.holder } : node.entry;
    orphans.push(placed({ ...node, entry }, positions.get(node.id)));
    return undefined;
  });
  return addNodes(rest, orphans);
}

/** Swaps a node with the sibling before or after it. */
export function reorder(forest: Forest, id: string, by: -1 | 1): Forest {
  return mapNodes(forest, (node) => {
    const from = node.children.findIndex((child) => child.id === id);
    const [moved, other] = [node.children[from], node.children[from + by]];
    if (!moved || !other) return node;
    // Each takes the other's position, so that the picture shows the order.
    const swapped = (it: TreeNode, to: TreeNode) =>
      changed(it, withField(it.entry.value, "position", y.get(to.entry.value, "position")));
    const children = [...node.children];
    children[from] = swapped(other, moved);
    children[from + by] = swapped(moved, other);
    return { ...node, children };
  });
}

/** The chosen nodes with the edges among them, each with its present position. */
export function copyNodes(
  forest: Forest,
  chosen: ReadonlySet<string>,
  positions: Positions,
): TreeNode[] {
  const copy = (node: TreeNode): TreeNode => ({
    ...placed(node, positions.get(node.id)),
    children: node.children.filter((child) => chosen.has(child.id)).map(copy),
  });
  const isTop = ({ id }: TreeNode) => id === "top" || !chosen.has(parentId(id) ?? "");
  return nodesOf(forest)
    .filter((node) => chosen.has(node.id) && isTop(node))
    .map(copy);
}
