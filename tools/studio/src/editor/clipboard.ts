import { isMachine, type Place } from "../model/place";
import { complain } from "../store/store";
import { apply } from "./apply";
import type { Clip, Surface } from "./surface";

const STAGGER = 32;

let held: { clip: Clip; ofMachine: boolean; pastes: number } | undefined;

/** Returns whether there was anything to copy. */
export function copy(place: Place, surface: Surface, ids: ReadonlySet<string>): boolean {
  if (ids.size > 0) held = { clip: surface.copy(ids), ofMachine: isMachine(place), pastes: 0 };
  return ids.size > 0;
}

export function paste(place: Place): void {
  if (!held) return;
  if (held.ofMachine !== isMachine(place)) {
    complain(
      held.ofMachine ? "States belong in a machine." : "Open a state to paste nodes into it.",
    );
    return;
  }
  const { clip } = held;
  const offset = STAGGER * ++held.pastes;
  apply((file) => clip(file, place, { x: offset, y: offset }));
}
