import type { Kind } from "../api/types";
import { positionsOf } from "../canvas/graph";
import { plus } from "../canvas/layout";
import { edgeId, lookOf, NODE, treeGraph } from "../canvas/tree-graph";
import {
  descendants,
  type Forest,
  findNode,
  nextIds,
  nodesOf,
  ROOT,
  readForest,
  readNode,
  type TreeNode,
  writeForest,
  writeNode,
} from "../model/forest";
import * as edits from "../model/forest-edits";
import { type Kinds, pointValue, positionOf, withArgument } from "../model/node";
import { subtreesOf } from "../model/parameters";
import {
  definitionPath,
  definitionsOf,
  findDefinition,
  type Place,
  setEditorKey,
} from "../model/place";
import { withoutAnchors } from "../yaml/links";
import * as y from "../yaml/value";
import { NodeInspector } from "./NodeInspector";
import type { Edited, MenuItem, Surface } from "./surface";

// Until the file is read again, a new node needs an id that no other has.
const NEW = "new";

/** What a node must be given, where a first guess spares an error. */
function newNode(kind: Kind): y.Value {
  const guesses: Record<string, string> = { seconds: "1", score: "1", condition: "true" };
  const name = kind.parameters[0]?.name ?? "";
  const guess = kind.builtIn ? guesses[name] : undefined;
  return guess
    ? withArgument(y.scalar(kind.name), kind, name, y.scalar(guess))
    : y.scalar(kind.name);
}

function written(file: y.Value, place: Place, forest: Forest, selected: string[]): Edited {
  const ids = nextIds(forest);
  return {
    file: writeForest(file, place, forest),
    select: selected.flatMap((id) => ids.get(id) ?? []),
    renumbering: ids,
  };
}

function menuOf(file: y.Value, place: Place, kinds: Kinds): MenuItem[] {
  const adding =
    (value: y.Value): MenuItem["add"] =>
    (now, { canvas, from }) => {
      const at = { x: canvas.x, y: canvas.y - NODE.height / 2 };
      const node = edits.placed(readNode({ key: "", value }, NEW, [], kinds), at);
      const forest = edits.addNodes(readForest(now, place, kinds), [node]);
      return written(now, place, from ? edits.connect(forest, from, NEW) : forest, [NEW]);
    };
  const nodes = [...kinds.values()].map((kind) => {
    const text = (kind.sentence || kind.note).replace(/[{}]/g, "");
    return { ...kind, look: lookOf(kind), text, add: adding(newNode(kind)) };
  });
  const others = definitionsOf(file).filter(({ name }) => name !== place.name);
  const subtrees = others.map((other) => ({
    category: "Subtrees",
    name: other.name,
    look: "subtree",
    text: y.textOf(y.get(file, ...definitionPath(other), "note")),
    add: adding(y.map([["subtree", y.scalar(other.name)]])),
  }));
  return [...nodes, ...subtrees];
}

export function treeSurface(
  file: y.Value,
  place: Place,
  kinds: Kinds,
  folds: ReadonlySet<string>,
): Surface {
  const forest = readForest(file, place, kinds);
  const graph = treeGraph(file, place, forest, folds);
  const positions = positionsOf(graph);
  const read = (now: y.Value) => readForest(now, place, kinds);

  // A folded node stands for all that is under it.
  const unfolded = (ids: ReadonlySet<string>) => {
    const folded = nodesOf(forest).filter(({ id }) => ids.has(id) && folds.has(id));
    return new Set([...ids, ...folded.flatMap(descendants).map(({ id }) => id)]);
  };
  const inside = (id: string) => {
    const node = findNode(forest, id);
    return node && findDefinition(file, subtreesOf(node.entry.value, node.kind)[0] ?? "");
  };
  const reorder: Surface["reorder"] = (now, id, by) =>
    written(now, place, edits.reorder(read(now), id, by), [id]);

  return {
    graph,
    menu: menuOf(file, place, kinds),
    inside,
    reorder,
    move(now, moved) {
      const result = writeForest(now, place, edits.moveNodes(read(now), moved));
      return moved.has(ROOT)
        ? setEditorKey(result, place, "position", pointValue(moved.get(ROOT)))
        : result;
    },
    arrange: (now) =>
      setEditorKey(writeForest(now, place, edits.forgetPositions(read(now))), place, "position"),
    whyNoEdge: (from, to) => edits.whyNoEdge(forest, from, to),
    connect: (now, from, to) => written(now, place, edits.connect(read(now), from, to), [to]),
    remove(now, ids) {
      if (ids.size === 1 && ids.has(ROOT)) throw new Error("The root cannot be removed.");
      const cut = new Set(nodesOf(forest).flatMap(({ id }) => (ids.has(edgeId(id)) ? [id] : [])));
      return written(now, place, edits.remove(read(now), unfolded(ids), cut, positions), []);
    },
    copy(ids) {
      const copied = edits
        .copyNodes(forest, unfolded(ids), positions)
        .map(writeNode)
        .map(withoutAnchors);
      return (now, target, offset) => {
        const shifted = (node: TreeNode): TreeNode => {
          const at = positionOf(node.entry.value);
          return {
            ...edits.placed(node, at && plus(at, offset)),
            children: node.children.map(shifted),
          };
        };
        const nodes = copied.map((entry, i) => shifted(readNode(entry, NEW + i, [], kinds)));
        const pasted = edits.addNodes(readForest(now, target, kinds), nodes);
        return written(
          now,
          target,
          pasted,
          nodes.flatMap(descendants).map(({ id }) => id),
        );
      };
    },
    inspector(id) {
      const node = findNode(forest, id);
      return (
        node && <NodeInspector place={place} node={node} subtree={inside(id)} reorder={reorder} />
      );
    },
  };
}
