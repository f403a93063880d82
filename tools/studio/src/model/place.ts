import * as y from "../yaml/value";
import { sameName } from "./expression";

export const SECTIONS = ["trees", "machines"] as const;
export const PARTS = ["enter", "update", "exit"] as const;

export type Section = (typeof SECTIONS)[number];

/** What one canvas shows: a tree, a machine, or the tree that is one part of a machine's state. */
export interface Place {
  section: Section;
  name: string;
  part?: { state: string; key: string };
}

export const isMachine = (place: Place) => place.section === "machines" && !place.part;

export const definitionPath = ({ section, name }: Place): y.Path => [section, name];

/** Where the top node is. */
export function rootPath(place: Place): y.Path {
  const { part } = place;
  return [...definitionPath(place), ...(part ? ["states", part.state, part.key] : ["root"])];
}

/** Where the notes and the loose nodes are, which the library does not read. */
export function editorPath(place: Place): y.Path {
  const { part } = place;
  return [
    ...definitionPath(place),
    ...(part ? ["states", part.state, "editor", part.key] : ["editor"]),
  ];
}

/** Sets one of the editor's keys, and leaves nothing empty behind. */
export function setEditorKey(file: y.Value, place: Place, key: string, value?: y.Value): y.Value {
  const path = editorPath(place);
  const here = [...path, key];
  const changed = y.isEmpty(value) ? y.clear(file, here) : y.set(file, here, value);
  if (changed === file) return file;
  const pruned = y.prune(changed, path);
  return place.part ? y.prune(pruned, path.slice(0, -1)) : pruned;
}

/** As the library names the place in the path of a running node. */
export const placeName = ({ name, part }: Place) =>
  part ? `${name}/${part.state}/${part.key}` : name;

export function definitionsOf(file: y.Value): Place[] {
  return SECTIONS.flatMap((section) =>
    y.pairsOf(y.get(file, section)).map(({ key }) => ({ section, name: key })),
  );
}

export const findDefinition = (file: y.Value, name: string) =>
  definitionsOf(file).find((place) => sameName(place.name, name));

export function exists(file: y.Value, place: Place): boolean {
  const state = place.part ? ["states", place.part.state] : [];
  return y.get(file, ...definitionPath(place), ...state) !== undefined;
}

/** The canvas that shows what is at the path, if any does. */
export function placeAt([section, name, states, state, ...rest]: y.Path): Place | undefined {
  const key = rest[0] === "editor" ? rest[1] : rest[0];
  if ((section !== "trees" && section !== "machines") || typeof name !== "string") return undefined;
  const inPart = states === "states" && PARTS.some((part) => part === key);
  return { section, name, part: inPart ? { state: String(state), key: String(key) } : undefined };
}
