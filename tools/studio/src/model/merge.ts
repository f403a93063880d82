// Joins two sides' changes to one file.

import { diffIndices } from "node-diff3";
import { type Document, parse } from "../yaml/parse";
import * as y from "../yaml/value";
import { revise } from "./revise";

type Side = y.Value | undefined;

const linesOf = (text: string) => text.split(/(?<=\n)/);
const agree = (a: Side, b: Side) => (a && b ? y.same(a, b) : a === b);

function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

/** Throws if the sides change one line or add at one place, or if the result is no document. */
function mergeLines(base: string, mine: string, theirs: string): Document {
  const lines = linesOf(base);
  // From the last to the first, so that each leaves the places of the rest alone.
  const changes = [mine, theirs]
    .flatMap((side) => diffIndices(lines, linesOf(side)))
    .map(({ buffer1: [start, length], buffer2Content }) => ({
      start,
      length,
      text: buffer2Content.join(""),
    }))
    .sort((a, b) => b.start - a.start || b.length - a.length);
  for (const [i, { start, length, text }] of changes.entries()) {
    const after = changes[i - 1];
    if (after?.start === start && after.length === length && after.text === text) continue;
    if (after && (start + length > after.start || (after.start === start && after.length === 0))) {
      throw new Error("both changed one line");
    }
    lines.splice(start, length, text);
  }
  return parse(lines.join(""));
}

/** Applies my changes to their value, key by key. Throws if both changed what is no map. */
function mergeValues(base: Side, mine: Side, theirs: Side): Side {
  if (agree(mine, base) || agree(mine, theirs)) return theirs;
  const isMap = (side: Side) => side?.kind === "map";
  if (!isMap(mine) || theirs?.kind !== "map" || !(isMap(base) || y.isEmpty(base))) {
    if (agree(theirs, base)) return mine;
    throw new Error("both changed one value");
  }
  const merged = (entry: y.Entry): y.Entry[] => {
    const at = (side: Side) => y.get(side, entry.key);
    const value = mergeValues(at(base), at(mine), at(theirs));
    return value ? [y.withValue(entry, value)] : [];
  };
  const entries = theirs.entries.flatMap(merged);
  // A key that only I have follows the one that it follows in my version.
  let next = 0;
  for (const entry of y.pairsOf(mine)) {
    if (!y.get(theirs, entry.key)) entries.splice(next, 0, ...merged(entry));
    next = entries.findIndex(({ key }) => key === entry.key) + 1 || next;
  }
  return { ...theirs, entries };
}

/** Both sides' changes to `base`, or nothing if they contradict each other. */
export function merge(base: string, mine: string, theirs: string): string | undefined {
  if (mine === base || mine === theirs) return theirs;
  // Lines keep both sides' layout, and can join changes to one list. But they know nothing of keys:
  // both sides may have added the same one, in different places.
  const byLine = attempt(() => mergeLines(base, mine, theirs));
  const byKey = attempt(() => {
    const other = parse(theirs);
    const root = mergeValues(parse(base).root, parse(mine).root, other.root) ?? y.map();
    return revise(other, root, "exact").document;
  });
  const linesWillDo = byLine && (!byKey || y.same(byLine.root, byKey.root));
  return (linesWillDo ? byLine : byKey)?.text;
}
