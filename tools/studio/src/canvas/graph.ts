// What a canvas draws, whatever it stands for.

import type { Point } from "../model/node";
import type { Path } from "../yaml/value";

export interface Size {
  width: number;
  height: number;
}

export interface Box extends Size {
  id: string;
  position: Point;
  /** Chooses its color and shape. A "note" is a sticky note. */
  look: string;
  title: string;
  text?: string;
  badge?: string;
  note?: string;
  /** How many boxes are folded into it. */
  hidden?: number;
  /** Whether edges can end and start here. */
  input?: boolean;
  output?: boolean;
  /** The box before it in the list with which it moves, as it has no position of its own. */
  follows?: string;
  /** Where it is in the file. */
  path?: Path;
}

export interface Line {
  id: string;
  from: string;
  to: string;
  label?: string;
  look?: string;
  /** An arrow bends from edge to edge by this much. Other lines run from port to port. */
  bend?: number;
  /** Whether the arrow keeps to the sides that the boxes turn to each other. */
  sideways?: boolean;
  /** If there is no room for the label, it shows only under the pointer. */
  mayHideLabel?: boolean;
  path?: Path;
}

export interface Graph {
  boxes: Box[];
  lines: Line[];
}

/** Classes by id, such as "running". */
export type Marks = ReadonlyMap<string, string>;

export const positionsOf = ({ boxes }: Graph) =>
  new Map(boxes.map((box) => [box.id, box.position]));

/** The id of the innermost box or line that has the path in it. */
export function ownerOf({ boxes, lines }: Graph, path: Path): string | undefined {
  let best: Box | Line | undefined;
  for (const it of [...boxes, ...lines]) {
    const inside = it.path?.every((step, i) => path[i] === step);
    if (inside && (it.path?.length ?? 0) > (best?.path?.length ?? 0)) best = it;
  }
  return best?.id;
}
