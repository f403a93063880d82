import { type Edge, type EdgeProps, type InternalNode, useInternalNode } from "@xyflow/react";
import type { Point } from "../model/node";
import { along, type Frame, labelText, wayOf } from "./arrows";

/** Without `labelAt`, the label shows only under the pointer. */
export type ArrowEdge = Edge<{ bend: number; sideways?: boolean; labelAt?: number }>;

const xy = ({ x, y }: Point) => `${x} ${y}`;

function frameOf({ width = 0, height = 0, internals }: InternalNode): Frame {
  return { width, height, position: internals.positionAbsolute };
}

/** An arrow that finds its own way from box to box. */
export function ArrowView({ source, target, data, label = "" }: EdgeProps<ArrowEdge>) {
  const from = useInternalNode(source);
  const to = useInternalNode(target);
  if (!from || !to) return null;
  const start = frameOf(from);
  const way = wayOf(start, from === to ? start : frameOf(to), data ?? {});
  const [a, b, c, d] = way;
  const path = `M${xy(a)}C${xy(b)} ${xy(c)} ${xy(d)}`;
  const angle = (Math.atan2(d.y - c.y, d.x - c.x) * 180) / Math.PI;
  return (
    <>
      <title>{label}</title>
      <path d={path} className="react-flow__edge-path" />
      <path d={path} className="reach" />
      <path
        d="M1 0-10-5-10 5z"
        className="tip"
        transform={`translate(${xy(d)}) rotate(${angle})`}
      />
      <text
        {...along(way, data?.labelAt ?? 0.5)}
        className={data?.labelAt ? "label" : "label unplaced"}
      >
        {labelText(String(label))}
      </text>
    </>
  );
}
