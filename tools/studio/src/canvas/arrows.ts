// The ways of arrows, and the places of their labels.

import type { Point } from "../model/node";
import type { Graph, Line, Size } from "./graph";
import { minus, plus } from "./layout";

export type Frame = Size & { position: Point };
type Bezier = [Point, Point, Point, Point];

const MARGIN = 3;
const times = ({ x, y }: Point, factor: number): Point => ({ x: x * factor, y: y * factor });
const half = ({ width, height }: Frame): Point => ({ x: width / 2, y: height / 2 });
const center = (node: Frame) => plus(node.position, half(node));

/** Where the way from the box's center to a point leaves the box. */
function border(node: Frame, toward: Point): Point {
  const way = minus(toward, center(node));
  const { x, y } = half(node);
  const share = Math.min((x + MARGIN) / Math.abs(way.x), (y + MARGIN) / Math.abs(way.y), 1);
  return plus(center(node), times(way, share));
}

/** Between columns. Arrows of opposite directions pass each other by `apart` on either side. */
function across(from: Frame, to: Frame, apart: number): Bezier {
  const sign = Math.sign(center(to).x - center(from).x);
  const start = plus(center(from), { x: sign * half(from).x, y: sign * apart });
  const end = plus(center(to), { x: -sign * (half(to).x + MARGIN), y: sign * apart });
  const x = (start.x + end.x) / 2;
  return [start, { x, y: start.y }, { x, y: end.y }, end];
}

function curve(from: Frame, to: Frame, bend: number): Bezier {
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

export function wayOf(
  from: Frame,
  to: Frame,
  { bend = 0, sideways }: Pick<Line, "bend" | "sideways">,
): Bezier {
  return (sideways ? across : curve)(from, to, bend);
}

/** `share` is from 0 to 1. */
export function along([a, b, c, d]: Bezier, share: number): Point {
  const rest = 1 - share;
  const inner = plus(times(b, 3 * rest * rest * share), times(c, 3 * rest * share * share));
  return plus(plus(times(a, rest ** 3), times(d, share ** 3)), inner);
}

const LONGEST_LABEL = 36;
const LETTER = { width: 7, height: 15 };
const SHARES = [0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8, 0.12, 0.88];

export const labelText = (label: string): string =>
  label.length > LONGEST_LABEL ? `${label.slice(0, LONGEST_LABEL - 1).trimEnd()}…` : label;

function overlap(a: Frame, b: Frame): number {
  const [apart, reach] = [minus(center(a), center(b)), plus(half(a), half(b))];
  return Math.max(0, reach.x - Math.abs(apart.x)) * Math.max(0, reach.y - Math.abs(apart.y));
}

/**
 * How far along its arrow each label covers the least of the boxes and of the labels before it. One
 * that may hide has no place if it would cover any.
 */
export function placeLabels({ boxes, lines }: Graph): Map<string, number> {
  const byId = new Map(boxes.map((box) => [box.id, box]));
  const taken: Frame[] = [...boxes];
  const places = new Map<string, number>();
  for (const line of lines) {
    const [from, to] = [byId.get(line.from), byId.get(line.to)];
    if (!line.label || line.bend === undefined || !from || !to) continue;
    const size = { width: LETTER.width * labelText(line.label).length, height: LETTER.height };
    const way = wayOf(from, to, line);
    const tries = SHARES.map((share) => {
      const frame = {
        ...size,
        position: minus(along(way, share), { x: size.width / 2, y: size.height / 2 }),
      };
      return {
        share,
        frame,
        covered: taken.reduce((sum, other) => sum + overlap(frame, other), 0),
      };
    });
    const best = tries.reduce((a, b) => (b.covered < a.covered ? b : a));
    if (best.covered > 0 && line.mayHideLabel) continue;
    taken.push(best.frame);
    places.set(line.id, best.share);
  }
  return places;
}
