import {
  Background,
  Controls,
  type EdgeChange,
  MiniMap,
  type NodeChange,
  type OnConnectEnd,
  ReactFlow,
  ReactFlowProvider,
  useReactFlow,
} from "@xyflow/react";
import { type MouseEvent as ReactMouseEvent, type Ref, useRef, useState } from "react";
import type { Point } from "../model/node";
import { leaveField } from "../ui/keys";
import { ArrowView } from "./ArrowView";
import type { Frame } from "./arrows";
import { type BoxNode, BoxView } from "./BoxView";
import { useElements } from "./elements";
import type { Graph, Marks } from "./graph";
import { useAnchor, useFraming, useReveal, useView } from "./viewport";

/** Where something is to be added, and the box from which an edge was drawn there, if any. */
export interface Spot {
  screen: Point;
  canvas: Point;
  from?: string;
}

export interface Editing {
  move(positions: ReadonlyMap<string, Point>): void;
  canConnect(from: string, to: string): boolean;
  /** `screen` is where the edge was dropped. */
  connect(from: string, to: string, screen: Point): void;
  add(spot: Spot): void;
}

interface Props {
  graph: Graph;
  /** The view is framed anew when this changes. */
  subject: unknown;
  marks?: Marks;
  /** The box to keep in view. */
  focus?: string;
  /** When this changes, that box keeps its place on the screen, and the rest moves around it. */
  reshaped?: unknown;
  selection?: ReadonlySet<string>;
  onSelect?: (ids: Set<string>) => void;
  onOpen?: (id: string) => void;
  /** Without it, the canvas only shows. */
  editing?: Editing;
  /** Gets a function that gives the part of the canvas that is in view. */
  view?: Ref<() => Frame>;
}

const NODE_TYPES = { box: BoxView };
const EDGE_TYPES = { arrow: ArrowView };
const BLANK: Graph = { boxes: [], lines: [] };
const NONE = new Set<string>();
const STILL = new Map<string, Point>();
const GRID = 24;
const SNAP: [number, number] = [4, 4];
const MULTI_SELECT = ["Control", "Meta"];
const MANY_BOXES = 40;
const miniClass = (node: BoxNode) => `${node.data.box.look} ${node.className ?? ""}`;

function Flow({
  graph,
  subject,
  marks,
  focus,
  reshaped,
  selection = NONE,
  onSelect,
  onOpen,
  editing,
  view,
}: Props) {
  const flow = useReactFlow();
  const [dragged, setDragged] = useState<ReadonlyMap<string, Point>>(STILL);
  const framed = useFraming(graph.boxes, subject);
  const { nodes, edges } = useElements(framed ? graph : BLANK, marks, selection, dragged);
  const focused = graph.boxes.find((box) => box.id === focus);
  useView(view);
  useAnchor(focused, reshaped);
  useReveal(framed ? focused : undefined);

  // One gesture reports nodes and edges apart, before the next render.
  const chosen = useRef(selection);
  chosen.current = selection;
  const onChanges = (changes: (NodeChange | EdgeChange)[]) => {
    const next = new Set(chosen.current);
    const moved = new Map<string, Point>();
    let dropped = false;
    for (const change of changes) {
      if (change.type === "select") change.selected ? next.add(change.id) : next.delete(change.id);
      if (change.type !== "position" || !change.position) continue;
      moved.set(change.id, change.position);
      dropped = !change.dragging;
    }
    if (changes.some((change) => change.type === "select")) {
      chosen.current = next;
      onSelect?.(next);
    }
    if (moved.size > 0) setDragged(dropped ? STILL : moved);
    if (dropped) editing?.move(moved);
  };

  const addAt = ({ clientX: x, clientY: y }: { clientX: number; clientY: number }, from?: string) =>
    editing?.add({ screen: { x, y }, canvas: flow.screenToFlowPosition({ x, y }), from });
  const onMenu = (event: MouseEvent | ReactMouseEvent) => {
    event.preventDefault();
    addAt(event);
  };

  // An edge may be dropped anywhere on a box, or on the bare canvas to add one there.
  const onConnectEnd: OnConnectEnd = (event, { fromNode, fromHandle, toNode }) => {
    const pointer = "changedTouches" in event ? event.changedTouches[0] : event;
    if (!fromNode || !pointer) return;
    const under = document.elementFromPoint(pointer.clientX, pointer.clientY);
    const other = under?.closest(".react-flow__node")?.getAttribute("data-id") ?? toNode?.id;
    const forward = fromHandle?.type === "source";
    const screen = { x: pointer.clientX, y: pointer.clientY };
    if (other && forward) editing?.connect(fromNode.id, other, screen);
    else if (other) editing?.connect(other, fromNode.id, screen);
    else if (forward && under?.closest(".react-flow")) addAt(pointer, fromNode.id);
  };

  return (
    <ReactFlow
      nodes={nodes}
      edges={edges}
      nodeTypes={NODE_TYPES}
      edgeTypes={EDGE_TYPES}
      onNodesChange={onChanges}
      onEdgesChange={onChanges}
      onNodeDoubleClick={(_, node) => onOpen?.(node.id)}
      onPaneContextMenu={editing && onMenu}
      onNodeContextMenu={editing && onMenu}
      onConnectEnd={onConnectEnd}
      isValidConnection={({ source, target }) => editing?.canConnect(source, target) ?? false}
      onPointerDownCapture={leaveField}
      nodesDraggable={!!editing}
      nodesConnectable={!!editing}
      elementsSelectable={!!onSelect}
      connectOnClick={false}
      deleteKeyCode={null}
      multiSelectionKeyCode={MULTI_SELECT}
      zoomOnDoubleClick={false}
      minZoom={0.02}
      snapToGrid
      snapGrid={SNAP}
      onlyRenderVisibleElements={nodes.length > MANY_BOXES}
      colorMode="dark"
    >
      <Background gap={GRID} size={1.5} />
      <Controls showInteractive={false} />
      {nodes.length > MANY_BOXES && <MiniMap pannable zoomable nodeClassName={miniClass} />}
    </ReactFlow>
  );
}

export function Canvas(props: Props) {
  return (
    <div className="canvas">
      <ReactFlowProvider>
        <Flow {...props} />
      </ReactFlowProvider>
    </div>
  );
}
