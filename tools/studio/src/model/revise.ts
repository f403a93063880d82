// The one way from edited values to the file's next text.

import { type OwnsComments, restoreComments } from "../yaml/comments";
import { relink, type Sharing } from "../yaml/links";
import { type Document, parse } from "../yaml/parse";
import { print } from "../yaml/print";
import * as y from "../yaml/value";
import { PARTS } from "./place";

const SINGLE_NODES: readonly string[] = ["do", ...PARTS];

/** Nodes, other entries of lists, and what is declared by name. */
const ownsComments: OwnsComments = ({ key, value }, path) => {
  if (key === y.MERGE_KEY) return false;
  const named = path.length === 2 || ["states", "parameters"].includes(String(path.at(-2)));
  return named || key === "" || (SINGLE_NODES.includes(key) && value.kind !== "list");
};

export interface Revision {
  document: Document;
  /** The anchors whose aliases have changed too. */
  spread: string[];
}

/** Throws if the text would not read back as `root`. */
export function revise(before: Document, root: y.Value, sharing: Sharing = "spread"): Revision {
  if (root === before.root) return { document: before, spread: [] };
  const { root: linked, spread } = relink(root, sharing);
  const printed = parse(print(before, linked));
  const text = restoreComments(before, root, printed, ownsComments);
  const document = text === printed.text ? printed : parse(text);
  if (!y.same(document.root, spread.length > 0 ? printed.root : root)) {
    throw new Error("The studio cannot write this edit into the file. Make it in a text editor.");
  }
  return { document, spread };
}
