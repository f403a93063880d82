import { type Edge, type EdgeProps, type InternalNode, useInternalNode } from "@xyflow/react";
import type { Point } from "../model/node";
import { minus, plus } from "./layout";

export type ArrowEdge = Edge<{ bend: number; sideways?: boolean }>;

type Bezier = [Point, Point, Point, Point];

const MARGIN = 3;
const xy = ({ x, y }: Point) => `${x} ${y}`;
const times = ({ x, y }: Point, factor: number): Point => ({ x: x * factor, y: y * factor });
const half = ({ width = 0, height = 0 }: InternalNode): Point => ({ x: width / 2, y: height / 2 });
const center = (node: InternalNode) => plus(node.internals.positionAbsolute, half(node));

/** Where the way from the box's center to a point leaves the box. */
function border(node: InternalNode, toward: Point): Point {
  const way = minus(toward, center(node));
  const { x, y } = half(node);
  const share = Math.min((x + MARGIN) / Math.abs(way.x), (y + MARGIN) / Math.abs(way.y), 1);
  return plus(center(node), times(way, share));
}

/** Between columns. Arrows of opposite directions pass each other by `apart` on either side. */
function across(from: InternalNode, to: InternalNode, apart: number): Bezier {
  const sign = Math.sign(center(to).x - center(from).x);
  const start = plus(center(from), { x: sign * half(from).x, y: sign * apart });
  const end = plus(center(to), { x: -sign * (half(to).x + MARGIN), y: sign * apart });
  const x = (start.x + end.x) / 2;
  return [start, { x, y: start.y }, { x, y: end.y }, end];
}

function curve(from: InternalNode, to: InternalNode, bend: number): Bezier {
  if (from === to) {
    const top = plus(center(from), { x: 0, y: -half(from).y - MARGIN });
    const at = (x: number, y: number) => plus(top, { x, y });
    return [at(-24, 0), at(-48, -1.4 * bend), at(48, -1.4 * bend), at(24, 0)];
  }
  const way = minus(center(to), center(from));
  const length = Math.hypot(way.x, way.y) || 1;
  // Labels are wide, so arrows that run up and down need more room between them.
  const aside = times({ x: 2.6 * way.y, y: -way.x }, bend / length);
  const middle = plus(plus(center(from), times(way, 0.5)), aside);
  const [start, end] = [border(from, middle), border(to, middle)];
  const toward = (point: Point) => plus(point, times(minus(middle, point), 2 / 3));
  return [start, toward(start), toward(end), end];
}

/** An arrow that finds its own way from box to box. */
export function ArrowView({ source, target, data, label }: EdgeProps<ArrowEdge>) {
  const from = useInternalNode(source);
  const to = useInternalNode(target);
  if (!from || !to) return null;
  const [a, b, c, d] = (data?.sideways ? across : curve)(from, to, data?.bend ?? 0);
  const path = `M${xy(a)}C${xy(b)} ${xy(c)} ${xy(d)}`;
  const middle = times(plus(plus(a, d), times(plus(b, c), 3)), 1 / 8);
  const angle = (Math.atan2(d.y - c.y, d.x - c.x) * 180) / Math.PI;
  return (
    <>
      <path d={path} className="react-flow__edge-path" />
      <path d={path} className="reach" />
      <path
        d="M1 0-10-5-10 5z"
        className="tip"
        transform={`translate(${xy(d)}) rotate(${angle})`}
      />
      <text x={middle.x} y={middle.y} className="label">
        {label}
      </text>
    </>
  );
}
