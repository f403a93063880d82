// The page's shared state. The file's text is the one truth, and all that is drawn is read from it.

import { create } from "zustand";
import type { Contents } from "../api/client";
import type { Constant, Domain, Origin, Session } from "../api/types";
import type { Kinds } from "../model/node";
import type { Place } from "../model/place";
import { type Document, parse } from "../yaml/parse";
import type { Path } from "../yaml/value";

export type View = "editor" | "planner" | "balance" | "debugger";

export interface Problem {
  severity: "error" | "warning";
  line?: number;
  message: string;
  path: Path;
}

/** A text that undo or redo can return to, and where it was edited. */
export interface Snapshot {
  text: string;
  place?: Place;
}

export interface State {
  session?: Session;
  kinds: Kinds;
  document: Document;
  /** Why the file cannot be shown, if it cannot. */
  failure?: string;
  /** What the file on disk was when it was last read or written. */
  saved: Contents;
  /** What it is now, if that has not been loaded. */
  newer?: Contents;
  /** What it was instead when a save was refused. */
  conflict?: Contents;
  /** Whether the server has stopped answering. */
  offline: boolean;
  /** How many fields hold typed text that is not in the document yet. */
  drafts: number;
  past: Snapshot[];
  future: Snapshot[];

  /** What the library makes of the text. The domain is the last that had no errors. */
  problems: Problem[];
  origins: Origin[];
  constants: (Constant & { path: Path })[];
  checkedText?: string;
  domain?: Domain;

  view: View;
  place?: Place;
  /** The places from which subtrees were opened. */
  trail: Place[];
  /** The ids of nodes and edges. */
  selection: ReadonlySet<string>;
  /** The ids that the last edit of a tree gave its nodes, by those that they had. */
  renumbering?: ReadonlyMap<string, string>;
  /** What the last visit to a problem wants selected. */
  sought?: Path;
  notice?: { text: string; bad: boolean };
}

export const useStore = create<State>(() => ({
  kinds: new Map(),
  document: parse(""),
  saved: { text: "", version: "" },
  offline: false,
  drafts: 0,
  past: [],
  future: [],
  problems: [],
  origins: [],
  constants: [],
  view: "editor",
  trail: [],
  selection: new Set(),
}));

export const useFile = () => useStore((state) => state.document.root);
export const isDirty = (state: State) => state.document.text !== state.saved.text;
export const hasUnsaved = (state: State) => isDirty(state) || state.drafts > 0;

export const select = (ids: Iterable<string>) => useStore.setState({ selection: new Set(ids) });

export function open(place: Place | undefined, trail: Place[] = []): void {
  useStore.setState({ place, trail, selection: new Set() });
}

/** Opens a subtree, or a state's part, with a way back. */
export function descend(place: Place): void {
  const { trail, place: from } = useStore.getState();
  open(place, from ? [...trail, from] : trail);
}

export const messageOf = (error: unknown) =>
  error instanceof Error ? error.message : String(error);
/** For a text that the user has not seen, whose lines would mean nothing. */
export const withoutPlaces = (error: unknown) =>
  messageOf(error).replace(/^[^:\n]+:\d+:\d+: /gm, "");
export const announce = (text: string) => useStore.setState({ notice: { text, bad: false } });

export function complain(error: unknown): void {
  useStore.setState({ notice: { text: messageOf(error), bad: true } });
}
