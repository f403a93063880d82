import { definitionsOf, exists, type Place } from "../model/place";
import { parse } from "../yaml/parse";
import { print } from "../yaml/print";
import type { Value } from "../yaml/value";
import { complain, type Snapshot, useStore } from "./store";

const MAX_UNDO = 200;

function snapshot(): Snapshot {
  const { document, place } = useStore.getState();
  return { text: document.text, place };
}

/** Throws, and changes nothing, if the text is not YAML. */
function show(text: string, wanted: Place | undefined): void {
  const document = parse(text);
  const place = wanted && exists(document.root, wanted) ? wanted : definitionsOf(document.root)[0];
  useStore.setState({ document, place });
}

/** Goes to another text, in a step that can be undone. */
export function replaceText(text: string): void {
  const before = snapshot();
  if (text === before.text) return;
  show(text, before.place);
  useStore.setState(({ past }) => ({ past: [...past, before].slice(-MAX_UNDO), future: [] }));
}

/** Applies a change to the file. If it throws, the user is told and nothing changes. */
export function edit(change: (file: Value) => Value): boolean {
  const { document } = useStore.getState();
  try {
    replaceText(print(document, change(document.root)));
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
  show(target.text, target.place);
  useStore.setState({ selection: new Set(), trail: [] });
}

export const undo = () => travel("past", "future");
export const redo = () => travel("future", "past");
