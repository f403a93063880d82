import { useReactFlow, useStore } from "@xyflow/react";
import {
  type Ref,
  useEffect,
  useEffectEvent,
  useImperativeHandle,
  useLayoutEffect,
  useRef,
  useState,
} from "react";
import type { Frame } from "./arrows";
import type { Box } from "./graph";
import { minus } from "./layout";

// Below this, names cannot be read, and it is better to show a part.
const LEAST_ZOOM = 0.5;
const PART_ZOOM = 0.75;
const PADDING = 36;

export function boundsOf(boxes: readonly Box[]) {
  const x = Math.min(...boxes.map((box) => box.position.x));
  const y = Math.min(...boxes.map((box) => box.position.y));
  const width = Math.max(...boxes.map((box) => box.position.x + box.width)) - x;
  const height = Math.max(...boxes.map((box) => box.position.y + box.height)) - y;
  return { x, y, width, height };
}

/**
 * Frames the boxes whenever `subject` changes. If they are too many, it starts from the first.
 * Returns false until the first time, so that nothing need be drawn where it will not stay.
 */
export function useFraming(boxes: readonly Box[], subject: unknown): boolean {
  const [framed, setFramed] = useState(false);
  const flow = useReactFlow();
  const width = useStore((state) => state.width);
  const height = useStore((state) => state.height);
  const ready = useStore((state) => state.panZoom !== null && state.width > 0);
  const frame = useEffectEvent((_subject: unknown) => {
    const [first] = boxes;
    if (!first) return;
    const all = boundsOf(boxes);
    const fitting = Math.min(
      (width - 2 * PADDING) / all.width,
      (height - 2 * PADDING) / all.height,
    );
    const zoom = fitting < LEAST_ZOOM ? PART_ZOOM : Math.min(fitting, 1);
    // Along one axis: the middle of what fits, or else of the first box, with no room wasted.
    const offset = (room: number, start: number, size: number, focus: number) => {
      if (size * zoom <= room) return (room - size * zoom) / 2 - start * zoom;
      return Math.min(PADDING - start * zoom, room / 2 - focus * zoom);
    };
    // A root alone leaves room for what will be added beside it.
    const x =
      boxes.length === 1 ? 2 * PADDING - all.x : offset(width, all.x, all.width, first.position.x);
    void flow.setViewport({ zoom, x, y: offset(height, all.y, all.height, first.position.y) });
  });
  useEffect(() => {
    if (ready) frame(subject);
    setFramed(ready);
  }, [ready, subject]);
  return framed;
}

/** Brings a box into view when it becomes the one to look at. */
export function useReveal(box: Box | undefined): void {
  const flow = useReactFlow();
  const width = useStore((state) => state.width);
  const height = useStore((state) => state.height);
  const reveal = useEffectEvent((_id: string) => {
    if (!box) return;
    const view = flow.getViewport();
    const [left, top] = [box.position.x * view.zoom + view.x, box.position.y * view.zoom + view.y];
    const seen =
      left + box.width * view.zoom > 0 &&
      left < width &&
      top + box.height * view.zoom > 0 &&
      top < height;
    if (!seen)
      void flow.setCenter(box.position.x + box.width / 2, box.position.y, { zoom: view.zoom });
  });
  const id = box?.id;
  useEffect(() => {
    if (id !== undefined && width > 0) reveal(id);
  }, [id, width]);
}

/** Moves the view along with a box, if that has moved because `cause` has changed. */
export function useAnchor(box: Box | undefined, cause: unknown): void {
  const flow = useReactFlow();
  const last = useRef({ box, cause });
  useLayoutEffect(() => {
    const before = last.current;
    last.current = { box, cause };
    if (cause === before.cause || !box || box.id !== before.box?.id) return;
    const { x, y, zoom } = flow.getViewport();
    const moved = minus(box.position, before.box.position);
    void flow.setViewport({ x: x - zoom * moved.x, y: y - zoom * moved.y, zoom });
  }, [flow, box, cause]);
}

export function useView(view: Ref<() => Frame> | undefined): void {
  const flow = useReactFlow();
  const width = useStore((state) => state.width);
  const height = useStore((state) => state.height);
  useImperativeHandle(view, () => () => {
    const { x, y, zoom } = flow.getViewport();
    return { position: { x: -x / zoom, y: -y / zoom }, width: width / zoom, height: height / zoom };
  });
}
