import type { Frame } from "../canvas/arrows";
import { boundsOf } from "../canvas/viewport";
import type { Point } from "../model/node";
import { isMachine, type Place } from "../model/place";
import { complain } from "../store/store";
import { apply } from "./apply";
import type { Clip, Surface } from "./surface";

const STAGGER = 32;

type Bounds = ReturnType<typeof boundsOf>;

let held: { clip: Clip; bounds: Bounds; ofMachine: boolean; pastes: number } | undefined;

/** Returns whether there was anything to copy. */
export function copy(place: Place, surface: Surface, ids: ReadonlySet<string>): boolean {
  const boxes = surface.graph.boxes.filter(({ id }) => ids.has(id));
  if (boxes.length === 0) return false;
  held = {
    clip: surface.copy(ids),
    bounds: boundsOf(boxes),
    ofMachine: isMachine(place),
    pastes: 0,
  };
  return true;
}

/** The least change of the offset that brings it into view, or its start if it is too large. */
function intoView(offset: number, bounds: Bounds, view: Frame): Point {
  const along = (start: number, size: number, from: number, room: number) =>
    Math.round(
      Math.max(from + STAGGER - start, Math.min(offset, from + room - STAGGER - size - start)),
    );
  return {
    x: along(bounds.x, bounds.width, view.position.x, view.width),
    y: along(bounds.y, bounds.height, view.position.y, view.height),
  };
}

export function paste(place: Place, view: Frame): void {
  if (!held) return;
  if (held.ofMachine !== isMachine(place)) {
    complain(
      held.ofMachine ? "States belong in a machine." : "Open a state to paste nodes into it.",
    );
    return;
  }
  const { clip, bounds } = held;
  const offset = intoView(STAGGER * ++held.pastes, bounds, view);
  apply((file) => clip(file, place, offset));
}
