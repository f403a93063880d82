// Loading and saving, while other programs may change the file too.

import * as api from "../api/client";
import { merge } from "../model/merge";
import { definitionsOf } from "../model/place";
import { parse } from "../yaml/parse";
import { redo, replaceDocument } from "./history";
import {
  announce,
  complain,
  hasUnsaved,
  isDirty,
  messageOf,
  type Snapshot,
  useStore,
} from "./store";

// One exchange at a time, so that each sees the version that the last has left.
let queue: Promise<void> = Promise.resolve();

function inTurn(work: () => Promise<void>): Promise<void> {
  queue = queue.then(work).catch(complain);
  return queue;
}

/** Looks at the file on disk, and follows it if that loses nothing. */
export const refresh = () =>
  inTurn(async () => {
    try {
      const { saved, newer: known } = useStore.getState();
      const found = (await api.read((known ?? saved).version)) ?? known;
      const newer = found?.version === saved.version ? undefined : found;
      useStore.setState({ newer, offline: false });
      if (newer) follow(newer);
      useStore.setState({ failure: undefined });
    } catch (error) {
      const offline = error instanceof api.Offline;
      const hides = !offline && !hasUnsaved(useStore.getState());
      useStore.setState({ offline, failure: hides ? messageOf(error) : undefined });
    }
  });

function follow(contents: api.Contents): void {
  const state = useStore.getState();
  const first = state.saved.version === "";
  const followed = { saved: contents, newer: undefined };
  if (!first && contents.text === state.document.text) {
    useStore.setState(followed);
    return;
  }
  if (hasUnsaved(state) || (!first && api.isMissing(contents))) return;

  const document = parse(contents.text);
  // What Redo brings back must not take the other side's changes away.
  const future: Snapshot[] = [];
  for (const snapshot of state.future) {
    const text = merge(state.saved.text, snapshot.text, contents.text);
    if (text === undefined) return;
    future.push({ ...snapshot, text });
  }
  replaceDocument(document);
  useStore.setState({ ...followed, future, selection: new Set() });
  if (!first) {
    announce("The file has changed on disk, and was loaded again.");
    return;
  }
  const hasTrees = definitionsOf(document.root).length > 0;
  useStore.setState({ past: [], view: hasTrees ? "editor" : "planner" });
}

export const save = () =>
  inTurn(async () => {
    const state = useStore.getState();
    const { document, saved, newer, session } = state;
    const deleted = newer && api.isMissing(newer);
    if (!isDirty(state) && !deleted) return;
    let version = await api.write(document.text, (deleted ? newer : saved).version);
    if (!version) {
      const theirs = await api.read();
      // If it has only just been deleted, there is nothing to choose between.
      version =
        theirs && api.isMissing(theirs)
          ? await api.write(document.text, theirs.version)
          : undefined;
      if (!version) return useStore.setState({ conflict: theirs });
    }
    useStore.setState({ saved: { text: document.text, version }, newer: undefined });
    const { checkedText, problems } = useStore.getState();
    const faulty = checkedText === document.text && problems[0]?.severity === "error";
    announce(`Saved ${session?.name}${faulty ? ", with errors that stop it from loading" : ""}.`);
  });

/** Whether the studio can show that text, and so keep it for Undo. */
export function isShowable(text: string): boolean {
  try {
    parse(text);
    return true;
  } catch {
    return false;
  }
}

/** Ends a conflict with that text. Undo then goes back through the disk's text to the page's. */
export function resolve(theirs: api.Contents, text: string): void {
  // An edit would forget what has been undone.
  for (const _ of useStore.getState().future) redo();
  if (isShowable(theirs.text)) replaceDocument(parse(theirs.text));
  replaceDocument(parse(text));
  useStore.setState({ saved: theirs, newer: undefined, conflict: undefined, selection: new Set() });
  void save();
}
