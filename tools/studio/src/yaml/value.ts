// A YAML document as immutable values that remember how they were written. An edit makes new values
// along one path and shares the rest, and `print` writes whatever is shared exactly as it was.

export type Value = Scalar | Collection;

/** All scalars are text, as they are to the library. Nothing at all is the empty text. */
export interface Scalar {
  readonly kind: "scalar";
  readonly text: string;
}

export interface Collection {
  readonly kind: "list" | "map";
  /** A map's are those that the library sees: without `<<`, and with what that brings in. */
  readonly entries: readonly Entry[];
  /** The `<<` of a map that has one. */
  readonly merge?: Entry;
  /** If it has none, it takes that of its surroundings. */
  readonly style?: "block" | "flow";
  /** The text that follows the opening bracket, each comma, and the last entry. */
  readonly spacing?: { open: string; between: string; close: string; column: number };
}

export interface Entry {
  /** Empty in a list. */
  readonly key: string;
  readonly value: Value;
  readonly source?: Source;
  /** The value that it came with, if it came through `<<`. */
  readonly inherited?: Value;
}

/** One for each `&name` of a text, since a name can be defined again. */
export interface Anchor {
  readonly name: string;
}

/** How an entry was written: `lead`, `head`, `mark`, `gap`, the value, and `tail`. */
export interface Source {
  readonly key: string;
  /** The value for which `text` holds, if there is one. */
  readonly value?: Value;
  /** That which the entry defines. */
  readonly anchor?: Anchor;
  /** That which stands for its value. */
  readonly alias?: Anchor;
  readonly container: "list" | "map";
  readonly flow: boolean;
  readonly first: boolean;
  /** Line ends, comments and indentation since the entry before. */
  readonly lead: string;
  /** Such as `-` or `key:`. */
  readonly head: string;
  /** The anchor and the tag, with the spaces before them. */
  readonly mark: string;
  readonly gap: string;
  /** The rest of the line: after the value or, if that is a block below, after the head. */
  readonly tail: string;
  /** From the head to the end of the tail. */
  readonly text: string;
  readonly offset: number;
  /** Of the enclosing block's entries. */
  readonly column: number;
  /** By how much a block value is indented. */
  readonly step?: number;
}

/** Keys of maps and places in lists. */
export type Path = readonly (string | number)[];

export const MERGE_KEY = "<<";

export const scalar = (text: string): Scalar => ({ kind: "scalar", text });
export const nothing = scalar("");

export function list(values: readonly Value[], style?: "flow"): Collection {
  return { kind: "list", entries: values.map((value) => ({ key: "", value })), style };
}

export function map(pairs: readonly (readonly [string, Value])[] = [], style?: "flow"): Collection {
  return { kind: "map", entries: pairs.map(([key, value]) => ({ key, value })), style };
}

export const textOf = (value: Value | undefined) => (value?.kind === "scalar" ? value.text : "");

export const isTrue = (value: Value | undefined) => /^(true|yes|on)$/i.test(textOf(value));

export function isEmpty(value: Value | undefined): boolean {
  return !value || (value.kind === "scalar" ? value.text === "" : value.entries.length === 0);
}

export const pairsOf = (value: Value | undefined) => (value?.kind === "map" ? value.entries : []);

/** As the library reads them, one value stands for a list of one. */
export function itemsOf(value: Value | undefined): readonly Entry[] {
  if (!value || isEmpty(value)) return [];
  return value.kind === "list" ? value.entries : [{ key: "", value }];
}

export const textsOf = (value: Value | undefined) => itemsOf(value).map((it) => textOf(it.value));

function indexOf(value: Value | undefined, step: string | number): number {
  if (typeof step === "number") return value?.kind === "list" ? step : -1;
  return pairsOf(value).findIndex((entry) => entry.key === step);
}

export function get(value: Value | undefined, ...path: Path): Value | undefined {
  for (const step of path) {
    value = value?.kind === "scalar" ? undefined : value?.entries[indexOf(value, step)]?.value;
  }
  return value;
}

export function entryAt(root: Value, path: Path): Entry | undefined {
  const parent = get(root, ...path.slice(0, -1));
  return parent?.kind === "scalar"
    ? undefined
    : parent?.entries[indexOf(parent, path.at(-1) ?? -1)];
}

/** What a `<<` with this value offers. Of several maps, the earlier wins. */
export function mergedEntries(value: Value): Entry[] {
  const entries = new Map<string, Entry>();
  for (const entry of itemsOf(value).flatMap((it) => pairsOf(it.value))) {
    if (!entries.has(entry.key)) entries.set(entry.key, entry);
  }
  return [...entries.values()];
}

/** The entries as a file has them: with `<<` in place of what it brings in. */
export function writtenEntries({ entries, merge }: Collection): readonly Entry[] {
  if (!merge) return entries;
  const own = entries.filter((entry) => !entry.inherited);
  const place = ({ source }: Entry) => source?.offset ?? Infinity;
  const after = own.findIndex((entry) => place(entry) > place(merge));
  own.splice(after < 0 ? own.length : after, 0, merge);
  return own;
}

export const sameEntries = (a: readonly Entry[], b: readonly Entry[]): boolean =>
  a.length === b.length && a.every((entry, i) => entry === b[i]);

/** Whether the library reads the two alike, but for the order of keys. */
export function same(a: Value, b: Value): boolean {
  if (a === b || (isEmpty(a) && isEmpty(b))) return true;
  if (a.kind === "scalar" || b.kind === "scalar")
    return a.kind === b.kind && textOf(a) === textOf(b);
  if (a.kind !== b.kind || a.entries.length !== b.entries.length) return false;
  const byKey = new Map(pairsOf(b).map((entry) => [entry.key, entry]));
  return a.entries.every((entry, i) => {
    const other = a.kind === "map" ? byKey.get(entry.key) : b.entries[i];
    return other !== undefined && same(entry.value, other.value);
  });
}

/** Whether there is one above or beside the entry. */
export const hasComment = ({ source }: Entry): boolean =>
  /[#/]/.test((source?.lead ?? "") + (source?.tail ?? ""));

/** Puts a value at the path, making maps on the way, or removes what is there. */
export function set(root: Value | undefined, path: Path, value: Value | undefined): Value {
  const [step, ...rest] = path;
  if (step === undefined) return value ?? nothing;
  if (get(root, ...path) === value) return root ?? nothing;
  // What is added to a file's `{}` should not have to stay on its line.
  const parent = !root || root.kind === "scalar" || (isEmpty(root) && root.spacing) ? map() : root;
  const entries = [...parent.entries];
  const index = indexOf(parent, step);
  const old = entries[index];
  if (!value && rest.length === 0) entries.splice(index, 1);
  else if (old) entries[index] = { ...old, value: set(old.value, rest, value) };
  else entries.push({ key: typeof step === "string" ? step : "", value: set(map(), rest, value) });
  return { ...parent, entries };
}

/** Takes away an optional key's value. The key stays if it has a comment, or must override `<<`. */
export function clear(root: Value, path: Path): Value {
  const [parent, entry] = [get(root, ...path.slice(0, -1)), entryAt(root, path)];
  if (!entry) return root;
  const merged = parent?.kind === "map" && parent.merge ? mergedEntries(parent.merge.value) : [];
  const stays = hasComment(entry) || merged.some(({ key }) => key === entry.key);
  return set(root, path, stays ? nothing : undefined);
}

/** Clears the key at the path if its value is empty. */
export const prune = (root: Value, path: Path) =>
  isEmpty(get(root, ...path)) ? clear(root, path) : root;

/** Gives the same value back if `change` does so for every entry. */
export function mapEntries(value: Value, change: (entry: Entry) => Entry): Value {
  if (value.kind === "scalar") return value;
  const entries = value.entries.map(change);
  return sameEntries(entries, value.entries) ? value : { ...value, entries };
}

export function mapValues(value: Value, change: (value: Value, key: string) => Value): Value {
  return mapEntries(value, (entry) => withValue(entry, change(entry.value, entry.key)));
}

export function mapTexts(value: Value, change: (text: string) => string): Value {
  if (value.kind !== "scalar") return mapValues(value, (inner) => mapTexts(inner, change));
  const text = change(value.text);
  return text === value.text ? value : scalar(text);
}

export const withValue = (entry: Entry, value: Value): Entry =>
  value === entry.value ? entry : { ...entry, value };

/** Changes the value at the path, if there is one. */
export function update(root: Value, path: Path, change: (value: Value) => Value): Value {
  const value = get(root, ...path);
  return value ? set(root, path, change(value)) : root;
}

export function renameKey(root: Value, path: Path, from: string, to: string): Value {
  return update(root, path, (parent) =>
    mapEntries(parent, (entry) => (entry.key === from ? { ...entry, key: to } : entry)),
  );
}

/** The entries in the place and the manner of `old`. */
export function withItems(old: Value | undefined, entries: readonly Entry[]): Value {
  if (old?.kind !== "list" || old.entries.length === 0) {
    return { kind: "list", entries };
  }
  return sameEntries(entries, old.entries) ? old : { ...old, entries };
}

/** On one line, for people. */
export function show(value: Value | undefined): string {
  if (!value || value.kind === "scalar") return textOf(value);
  const parts = value.entries.map((it) => (it.key ? `${it.key}: ` : "") + show(it.value));
  return value.kind === "list" ? `[${parts.join(", ")}]` : `{${parts.join(", ")}}`;
}

export const startsWith = (path: Path, prefix: Path) => prefix.every((step, i) => path[i] === step);
