import type { Box } from "../canvas/graph";
import { plus } from "../canvas/layout";
import { pointValue } from "../model/node";
import { addNote, changeNotes, isNoteId, noteId, readNotes } from "../model/notes";
import { editorPath, type Place } from "../model/place";
import { KeyField } from "../ui/KeyField";
import { Panel } from "../ui/Panel";
import * as y from "../yaml/value";
import type { MenuItem, Surface } from "./surface";

const WIDTH = 208;

/** Roughly, since a note's size is not saved. */
function heightOf(text: string): number {
  const lines = text.split("\n").reduce((sum, line) => sum + Math.ceil((line.length + 1) / 24), 0);
  return 28 + 18 * Math.max(lines, 3);
}

/** Gives a tree's or a machine's canvas its sticky notes. */
export function withNotes(surface: Surface, file: y.Value, place: Place): Surface {
  const notes = readNotes(file, place);
  const boxes = notes.map(({ id, text, position }): Box => {
    return { id, text, position, look: "note", title: "", width: WIDTH, height: heightOf(text) };
  });
  const item: MenuItem = {
    category: "Notes",
    name: "sticky note",
    look: "note",
    text: "For people; agents ignore it",
    add: (now, { canvas }) => ({
      file: addNote(now, place, "A note", canvas),
      select: [noteId(notes.length)],
    }),
  };
  return {
    ...surface,
    graph: { ...surface.graph, boxes: [...surface.graph.boxes, ...boxes] },
    menu: [...surface.menu, item],
    move(now, moved) {
      const rest = surface.move(now, new Map([...moved].filter(([id]) => !isNoteId(id))));
      return changeNotes(rest, place, (note, id) => {
        return moved.has(id) ? y.set(note, ["position"], pointValue(moved.get(id))) : note;
      });
    },
    connect(now, from, to) {
      if (isNoteId(from) || isNoteId(to)) throw new Error("A note has no edges.");
      return surface.connect(now, from, to);
    },
    remove(now, ids) {
      const rest = surface.remove(now, ids);
      return {
        ...rest,
        file: changeNotes(rest.file, place, (note, id) => (ids.has(id) ? undefined : note)),
      };
    },
    copy(ids) {
      const clip = surface.copy(ids);
      return (now, target, offset) => {
        let { file: result, select = [] } = clip(now, target, offset);
        for (const { text, position } of notes.filter(({ id }) => ids.has(id))) {
          select = [...select, noteId(readNotes(result, target).length)];
          result = addNote(result, target, text, plus(position, offset));
        }
        return { file: result, select };
      };
    },
    inspector(id) {
      const index = notes.findIndex((note) => note.id === id);
      if (index < 0) return surface.inspector(id);
      return (
        <Panel title="Sticky note" grow>
          <KeyField path={[...editorPath(place), "notes", index]} name="text" input="prose" />
        </Panel>
      );
    },
  };
}
