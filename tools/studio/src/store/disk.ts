// Loading and saving, while other programs may change the file too.

import * as api from "../api/client";
import { definitionsOf } from "../model/place";
import { parse } from "../yaml/parse";
import { replaceText } from "./history";
import { announce, complain, isDirty, messageOf, useStore } from "./store";

// One exchange at a time, so that each sees the version that the last has left.
let queue: Promise<void> = Promise.resolve();

function inTurn(work: () => Promise<void>): Promise<void> {
  queue = queue.then(work).catch(complain);
  return queue;
}

/** Follows the file on disk, as long as there is nothing unsaved to lose. */
export const refresh = () =>
  inTurn(async () => {
    const clean = () => !isDirty(useStore.getState());
    const { version } = useStore.getState().saved;
    try {
      const contents = clean() && (await api.read(version));
      if (contents && clean()) adopt(contents, version === "");
      useStore.setState({ failure: undefined });
    } catch (error) {
      useStore.setState({ failure: messageOf(error) });
    }
  });

function adopt(contents: api.Contents, first: boolean): void {
  replaceText(contents.text);
  useStore.setState({ saved: contents, selection: new Set() });
  if (!first) {
    announce("The file has changed on disk, and was loaded again.");
    return;
  }
  const { root } = useStore.getState().document;
  const plansOnly = contents.text !== "" && definitionsOf(root).length === 0;
  useStore.setState({ past: [], view: plansOnly ? "planner" : "editor" });
}

export const save = () =>
  inTurn(async () => {
    const { document, saved, session } = useStore.getState();
    if (document.text === saved.text) return;
    const version = await api.write(document.text, saved.version);
    if (!version) return useStore.setState({ conflict: await api.read() });
    useStore.setState({ saved: { text: document.text, version } });
    announce(`Saved ${session?.name}.`);
  });

/** Ends a conflict with that text. Undo then goes back through the disk's text to the page's. */
export function resolve(theirs: api.Contents, text: string): void {
  try {
    parse(theirs.text);
    parse(text);
  } catch (error) {
    useStore.setState({ conflict: undefined });
    complain(`Nothing was saved, because of the other version's syntax: ${messageOf(error)}`);
    return;
  }
  replaceText(theirs.text);
  replaceText(text);
  useStore.setState({ saved: theirs, conflict: undefined, selection: new Set() });
  void save();
}
