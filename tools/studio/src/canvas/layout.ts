import dagre from "@dagrejs/dagre";
import type { Point } from "../model/node";
import type { Size } from "./graph";

interface Options {
  /** Between ranks, and between boxes of one rank. */
  gaps: [number, number];
  downward?: boolean;
  /** Keeps children in the order of their edges. */
  tree?: boolean;
}

// Most edits leave the shape of a graph as it is, and laying out a large one takes a moment.
const remembered = new Map<string, Map<string, Point>>();
const MAX_REMEMBERED = 64;

/** The top left corner of each box. */
export function layout(
  boxes: readonly (Size & { id: string })[],
  lines: readonly { from: string; to: string }[],
  options: Options,
): Map<string, Point> {
  // Numbers stand for the ids, since dagre keeps them as the keys of plain objects.
  const names = new Map(boxes.map(({ id }, i) => [id, `n${i}`]));
  const edges = lines.map(({ from, to }) => [names.get(from), names.get(to)]);
  const key = JSON.stringify([boxes.map((it) => [it.id, it.width, it.height]), edges, options]);
  const known = remembered.get(key);
  if (known) return known;

  const graph = new dagre.graphlib.Graph();
  const [ranksep, nodesep] = options.gaps;
  const ranker = options.tree ? "tight-tree" : "network-simplex";
  graph.setGraph({ rankdir: options.downward ? "TB" : "LR", ranksep, nodesep, edgesep: 8, ranker });
  for (const [i, { width, height }] of boxes.entries()) graph.setNode(`n${i}`, { width, height });
  for (const [from, to] of edges) if (from && to && from !== to) graph.setEdge(from, to, {});
  dagre.layout(graph, { disableOptimalOrderHeuristic: options.tree });

  const positions = new Map(
    boxes.map(({ id, width, height }, i) => {
      const { x, y } = graph.node(`n${i}`);
      return [id, { x: x - width / 2, y: y - height / 2 }];
    }),
  );
  if (remembered.size >= MAX_REMEMBERED) remembered.clear();
  remembered.set(key, positions);
  return positions;
}

export const ORIGIN: Point = { x: 0, y: 0 };
export const plus = (a: Point, b: Point): Point => ({ x: a.x + b.x, y: a.y + b.y });
export const minus = (a: Point, b: Point): Point => ({ x: a.x - b.x, y: a.y - b.y });

/** Seats around an ellipse, clockwise, so that no arrow between two of them runs through a third. */
export function ring(count: number): (seat: number) => Point {
  const radius = Math.max(200, 42 * count);
  return (seat) => {
    const angle = 2 * Math.PI * (seat / Math.max(count, 2) - 3 / 8);
    return {
      x: Math.round(1.6 * radius * Math.cos(angle)),
      y: Math.round(radius * Math.sin(angle)),
    };
  };
}
