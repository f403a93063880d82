import type { ReactNode } from "react";
import type { Spot } from "../canvas/Canvas";
import type { Graph } from "../canvas/graph";
import type { Point } from "../model/node";
import type { Place } from "../model/place";
import type { Value } from "../yaml/value";

export interface MenuItem {
  category: string;
  name: string;
  look: string;
  text: string;
  add(file: Value, spot: Spot): Edited;
}

/** The file after an edit, and what is then selected, if that changes. */
export interface Edited {
  file: Value;
  select?: string[];
  renumbering?: ReadonlyMap<string, string>;
}

/** Adds what was copied to a canvas of the same sort, moved by `offset`. */
export type Clip = (file: Value, place: Place, offset: Point) => Edited;

/** What differs between editing a tree and a machine. Edits throw if they break a rule. */
export interface Surface {
  graph: Graph;
  menu: MenuItem[];
  move(file: Value, positions: ReadonlyMap<string, Point>): Value;
  /** Forgets all positions, so that the automatic layout applies. */
  arrange(file: Value): Value;
  /** Nothing if the edge is legal. */
  whyNoEdge(from: string, to: string): string | undefined;
  connect(file: Value, from: string, to: string): Edited;
  remove(file: Value, ids: ReadonlySet<string>): Edited;
  reorder(file: Value, id: string, by: -1 | 1): Edited;
  copy(ids: ReadonlySet<string>): Clip;
  /** What a double click opens. */
  inside(id: string): Place | undefined;
  inspector(id: string): ReactNode;
}
