// Puts back the comments that an edit has dropped with something that the user did not delete.

import type { Document } from "./parse";
import * as y from "./value";

/** Whether the entry at that path is a thing of its own, whose comments go when it goes. */
export type OwnsComments = (entry: y.Entry, path: y.Path) => boolean;

interface Comment {
  text: string;
  /** Whether it was about something that the edit has deleted. */
  obsolete: boolean;
  /** Whether the entry with which it was read is still there. */
  held: boolean;
  /** Of the nearest entry that the edited file has. */
  place: y.Path;
}

const commentsIn = (document: Document, trivia: string): string[] =>
  trivia.match(document.json ? /\/\/.*|\/\*[\s\S]*?\*\/|#.*/g : /#.*/g) ?? [];

/** Parts a lead into what is about other things, and the lines right above the entry. */
function splitLead(lead: string): [string, string] {
  const lines = lead.split("\n");
  const indent = lines.at(-1)?.length ?? 0;
  const isAbove = (line = "") => /\S/.test(line) && line.search(/\S/) <= indent;
  let first = lines.length - 1;
  while (first > 1 && isAbove(lines[first - 1])) first--;
  return [lines.slice(0, first).join("\n"), lines.slice(first).join("\n")];
}

/** Where each entry's source, and each value, is written. */
function placesIn(root: y.Value): Map<y.Source | y.Value, y.Path> {
  const places = new Map<y.Source | y.Value, y.Path>();
  const visit = (value: y.Value, path: y.Path) => {
    if (value.kind === "scalar") return;
    for (const [i, entry] of y.writtenEntries(value).entries()) {
      const here = [...path, value.kind === "map" ? entry.key : i];
      if (entry.source) places.set(entry.source, here);
      if (entry.source?.alias && entry.value === entry.source.value) continue;
      if (entry.value !== y.nothing) places.set(entry.value, here);
      visit(entry.value, here);
    }
  };
  visit(root, []);
  return places;
}

/** The document's comments, and what becomes of each if its root is replaced by `edited`. */
function commentsOf(document: Document, edited: y.Value, owns: OwnsComments): Comment[] {
  const places = placesIn(edited);
  const comments: Comment[] = [];
  const add = (trivia: string, fate: Omit<Comment, "text">) => {
    for (const text of commentsIn(document, trivia)) comments.push({ text, ...fate });
  };
  const visit = (value: y.Value, path: y.Path, outer: Omit<Comment, "text">) => {
    if (value.kind === "scalar") return;
    const entries = y.writtenEntries(value);
    const own = entries.map((it) => (it.source && places.get(it.source)) ?? places.get(it.value));
    // A list that has become one value has been reworded, and not emptied.
    const reworded = outer.held && y.textOf(y.get(edited, ...outer.place)) !== "";
    let next = 0;
    for (const [i, entry] of entries.entries()) {
      const { source } = entry;
      if (!source) continue;
      while (next < i || (next < own.length && !own[next])) next++;
      const here = [...path, value.kind === "map" ? entry.key : i];
      const obsolete = !own[i] && (outer.obsolete || (!reworded && owns(entry, here)));
      const fate = { obsolete, held: places.has(source), place: own[next] ?? outer.place };
      const [before, above] = splitLead(source.lead);
      add(before, { ...fate, obsolete: outer.obsolete && !own[i] });
      add(`${above}\n${source.gap}\n${source.tail}`, fate);
      if (!source.alias) visit(entry.value, here, fate);
    }
    add(value.spacing?.close ?? "", outer);
  };
  const whole = { obsolete: false, held: true, place: [] };
  add(`${document.prefix}\n${document.suffix}`, whole);
  visit(document.root, [], whole);
  return comments;
}

/** The start of a line before the entry at the path, or before the nearest around it that has one. */
function lineBefore(document: Document, path: y.Path): { offset: number; indent: string } {
  for (let length = path.length; length > 0; length--) {
    const entry = y.entryAt(document.root, path.slice(0, length));
    const { lead = "", offset = 0 } = entry?.source ?? {};
    if (entry?.inherited || !lead.includes("\n")) continue;
    const indent = /[ \t]*$/.exec(lead)?.[0] ?? "";
    return { offset: offset - lead.length + lead.indexOf("\n") + 1, indent };
  }
  const { prefix } = document;
  return { offset: Math.max(prefix.lastIndexOf("\n"), prefix.indexOf("\ufeff")) + 1, indent: "" };
}

/** The text of `after`, which `edited` was printed as, with the comments that it should not lack. */
export function restoreComments(
  before: Document,
  edited: y.Value,
  after: Document,
  owns: OwnsComments,
): string {
  const left = new Map<string, number>();
  for (const { text } of commentsOf(after, y.nothing, owns)) {
    left.set(text, (left.get(text) ?? 0) + 1);
  }
  const isThere = ({ text }: Comment) => {
    const count = left.get(text) ?? 0;
    left.set(text, count - 1);
    return count > 0;
  };
  const lost = commentsOf(before, edited, owns)
    .filter(({ obsolete }) => !obsolete)
    // Of comments that read alike, those whose entries have stayed are the ones still there.
    .sort((a, b) => Number(b.held) - Number(a.held))
    .filter((comment) => !isThere(comment))
    .map(({ text, place }) => ({ text, ...lineBefore(after, place) }))
    .sort((a, b) => a.offset - b.offset);
  const pieces = lost.map(({ text, offset, indent }, i) => {
    return after.text.slice(lost[i - 1]?.offset ?? 0, offset) + indent + text + after.newline;
  });
  return pieces.join("") + after.text.slice(lost.at(-1)?.offset ?? 0);
}
