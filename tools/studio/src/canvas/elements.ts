// A graph as React Flow's nodes and edges. Those that have not changed stay the same objects, so
// that dragging one of 500 draws only one again.

import { useMemo } from "react";
import type { Point } from "../model/node";
import type { ArrowEdge } from "./ArrowView";
import { placeLabels } from "./arrows";
import type { BoxNode } from "./BoxView";
import type { Graph, Marks } from "./graph";
import { minus, plus } from "./layout";

export function useElements(
  graph: Graph,
  marks: Marks | undefined,
  selection: ReadonlySet<string>,
  dragged: ReadonlyMap<string, Point>,
) {
  const [plainNodes, plainEdges] = useMemo(() => {
    const nodes = graph.boxes.map((box): BoxNode => {
      const { id, position, width, height } = box;
      const zIndex = box.look === "note" ? -1 : 0;
      return {
        id,
        position,
        width,
        height,
        zIndex,
        measured: { width, height },
        type: "box",
        data: { box },
      };
    });
    const labels = placeLabels(graph);
    const edges = graph.lines.map(({ id, from, to, label, look, bend, sideways }): ArrowEdge => {
      const type = bend === undefined ? "default" : "arrow";
      return {
        id,
        source: from,
        target: to,
        label,
        type,
        className: look,
        data: { bend: bend ?? 0, sideways, labelAt: labels.get(id) },
      };
    });
    return [nodes, edges];
  }, [graph]);

  const [markedNodes, edges] = useMemo(() => {
    const marked = <T extends BoxNode | ArrowEdge>(it: T): T => {
      const [mark, selected] = [marks?.get(it.id), selection.has(it.id)];
      return mark || selected
        ? { ...it, selected, className: `${it.className ?? ""} ${mark ?? ""}` }
        : it;
    };
    return [plainNodes.map(marked), plainEdges.map(marked)];
  }, [plainNodes, plainEdges, marks, selection]);

  const nodes = useMemo(() => {
    const shifts = new Map<string | undefined, Point>();
    return markedNodes.map((node) => {
      const to = dragged.get(node.id);
      const shift = to ? minus(to, node.position) : shifts.get(node.data.box.follows);
      if (!shift) return node;
      shifts.set(node.id, shift);
      return { ...node, position: plus(node.position, shift) };
    });
  }, [markedNodes, dragged]);

  return { nodes, edges };
}
