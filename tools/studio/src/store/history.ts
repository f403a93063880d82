import { definitionsOf, exists, type Place } from "../model/place";
import { revise } from "../model/revise";
import type { Sharing } from "../yaml/links";
import { type Document, parse } from "../yaml/parse";
import type { Value } from "../yaml/value";
import { announce, complain, type Snapshot, useStore } from "./store";

const MAX_UNDO = 200;

function snapshot(): Snapshot {
  const { document, place } = useStore.getState();
  return { text: document.text, place };
}

function show(document: Document, wanted: Place | undefined): void {
  const place = wanted && exists(document.root, wanted) ? wanted : definitionsOf(document.root)[0];
  useStore.setState({ document, place });
}

/** Goes to another text, in a step that can be undone. */
export function replaceDocument(document: Document): void {
  const before = snapshot();
  if (document.text === before.text) return;
  show(document, before.place);
  useStore.setState(({ past }) => ({ past: [...past, before].slice(-MAX_UNDO), future: [] }));
}

/** Applies a change to the file. If it throws, the user is told and nothing changes. */
export function edit(change: (file: Value) => Value, sharing: Sharing = "spread"): boolean {
  const { document: present, session } = useStore.getState();
  const startsJson = present.text.trim() === "" && /\.json$/i.test(session?.name ?? "");
  const before = startsJson ? parse('{\n  "format": 1\n}\n') : present;
  try {
    const { document, spread } = revise(before, change(before.root), sharing);
    replaceDocument(document);
    const aliases = spread.map((name) => `*${name}`).join(" or ");
    if (aliases) announce(`This is shared: it has changed wherever the file says ${aliases}.`);
    return true;
  } catch (error) {
    complain(error);
    return false;
  }
}

function travel(from: "past" | "future", to: "past" | "future"): void {
  const state = useStore.getState();
  const target = state[from].at(-1);
  if (!target) return;
  useStore.setState({ [from]: state[from].slice(0, -1), [to]: [...state[to], snapshot()] });
  show(parse(target.text), target.place);
  useStore.setState({ selection: new Set(), trail: [] });
}

export const undo = () => travel("past", "future");
export const redo = () => travel("future", "past");
