// Sticky notes, which any canvas can have.

import * as y from "../yaml/value";
import { type Point, pointValue, positionOf } from "./node";
import { editorPath, type Place, setEditorKey } from "./place";

export interface Note {
  id: string;
  text: string;
  position: Point;
}

export const noteId = (index: number) => `note:${index}`;
export const isNoteId = (id: string) => id.startsWith("note:");

const heldNotes = (file: y.Value, place: Place) => y.get(file, ...editorPath(place), "notes");

export function readNotes(file: y.Value, place: Place): Note[] {
  return y.itemsOf(heldNotes(file, place)).map(({ value }, i) => ({
    id: noteId(i),
    text: y.textOf(y.get(value, "text")),
    position: positionOf(value) ?? { x: 0, y: 0 },
  }));
}

/** A note for which `change` gives nothing is removed. */
export function changeNotes(
  file: y.Value,
  place: Place,
  change: (note: y.Value, id: string) => y.Value | undefined,
): y.Value {
  const old = heldNotes(file, place);
  const entries = y.itemsOf(old).flatMap((entry, i) => {
    const value = change(entry.value, noteId(i));
    return value ? [y.withValue(entry, value)] : [];
  });
  return setEditorKey(file, place, "notes", y.withItems(old, entries));
}

export function addNote(file: y.Value, place: Place, text: string, at: Point): y.Value {
  const old = heldNotes(file, place);
  const value = y.set(y.map([["text", y.scalar(text)]]), ["position"], pointValue(at));
  return setEditorKey(
    file,
    place,
    "notes",
    y.withItems(old, [...y.itemsOf(old), { key: "", value }]),
  );
}
