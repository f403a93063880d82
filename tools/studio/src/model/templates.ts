// Renames in declarations that may be templates, whose rows hold parts of their fields.

import * as y from "../yaml/value";
import { mapWords, renameWord } from "./expression";
import { freshName } from "./names";

export const rowsOf = (body: y.Value) => y.itemsOf(y.get(body, "for")).map(({ value }) => value);

function mapRows(body: y.Value, change: (row: y.Value) => y.Value): y.Value {
  return y.update(body, ["for"], (all) =>
    all.kind === "list" ? y.mapValues(all, change) : change(all),
  );
}

/** Replaces each variable of the row. As in the library, the longest name that fits is taken. */
export function substitute(
  text: string,
  row: y.Value,
  replacement: (column: y.Entry) => string,
): string {
  const columns = [...y.pairsOf(row)].sort((a, b) => b.key.length - a.key.length);
  return text.replace(/\$[^$]*/g, (piece) => {
    for (const column of columns) {
      const spelling = [`$${column.key}`, `\${${column.key}}`].find((it) => piece.startsWith(it));
      if (spelling) return replacement(column) + piece.slice(spelling.length);
    }
    return piece;
  });
}

export const fill = (text: string, row: y.Value) =>
  substitute(text, row, ({ value }) => y.show(value));

/** The column that the word is, if it is nothing more. */
function columnOf(word: string, row: y.Value): string | undefined {
  return y.pairsOf(row).find(({ key }) => word === `$${key}` || word === `\${${key}}`)?.key;
}

/** The columns that the texts read. */
function columnsIn(texts: readonly string[], rows: readonly y.Value[]): Set<string> {
  const columns = new Set<string>();
  const note = ({ key }: y.Entry) => {
    columns.add(key);
    return "";
  };
  for (const row of rows) for (const text of texts) substitute(text, row, note);
  return columns;
}

function textsIn(value: y.Value): string[] {
  return value.kind === "scalar" ? [value.text] : value.entries.flatMap((it) => textsIn(it.value));
}

/** Leaves out the notes of the maps within, such as an action's outcomes. */
function mapExpressions(value: y.Value, change: (text: string) => string): y.Value {
  if (value.kind === "scalar") return y.mapTexts(value, change);
  return y.mapValues(value, (inner, key) =>
    key === "note" ? inner : mapExpressions(inner, change),
  );
}

function notesIn(value: y.Value): string[] {
  if (value.kind === "scalar") return [];
  return value.entries.flatMap((it) => (it.key === "note" ? textsIn : notesIn)(it.value));
}

/** The declaration's name, and the texts of all fields but those. */
function textsBeside({ key, value }: y.Entry, fields: readonly string[]): string[] {
  const others = y.pairsOf(value).filter((it) => it.key !== "for" && !fields.includes(it.key));
  return [key, ...others.flatMap((it) => textsIn(it.value))];
}

function inDeclaration(entry: y.Entry, fields: readonly string[], from: string, to: string) {
  const rename = (value: y.Value) => mapExpressions(value, (text) => renameWord(text, from, to));
  // A derived value's short form.
  if (entry.value.kind === "scalar")
    return fields.includes("is") ? rename(entry.value) : entry.value;
  const rows = rowsOf(entry.value);
  const mapFieldWords = (change: (word: string, field: string) => string) =>
    y.mapValues(entry.value, (value, field) =>
      fields.includes(field)
        ? mapExpressions(value, (text) => mapWords(text, (word) => change(word, field)))
        : value,
    );

  // A column that is also part of a name, or of another field, must stay as it is.
  const otherUses = [...textsBeside(entry, fields), ...notesIn(y.clear(entry.value, ["for"]))];
  mapFieldWords((word) => {
    if (!rows.every((row) => columnOf(word, row))) otherUses.push(word);
    return word;
  });
  const fixed = columnsIn(otherUses, rows);
  const taken = [
    ...rows.flatMap((row) => y.pairsOf(row).map(({ key }) => key)),
    ...[entry.key, ...textsIn(entry.value)].flatMap(
      (text) => text.match(/(?<=\$)[a-z]+(_\d+)?/g) ?? [],
    ),
  ];
  const given = (word: string, row: y.Value) =>
    y.get(row, columnOf(word, row) ?? "") ?? y.scalar(fill(word, row));

  /** For each word that a row makes the old name, the column that gets the new one. */
  const targets = new Map<string, string>();
  const body = mapFieldWords((word, field) => {
    if (!word.includes("$")) return renameWord(word, from, to);
    if (rows.every((row) => y.same(rename(given(word, row)), given(word, row)))) return word;
    const own = columnOf(word, rows[0] ?? y.nothing);
    const free = own !== undefined && !fixed.has(own);
    const column = free
      ? own
      : (targets.get(word) ?? freshName(field, [...taken, ...targets.values()]));
    targets.set(word, column);
    return free ? word : `$${column}`;
  });
  return mapRows(body, (row) =>
    [...targets].reduce(
      (all, [word, column]) => y.set(all, [column], rename(given(word, row))),
      row,
    ),
  );
}

/** Gives templates that shared their rows the changed ones, if they read nothing that differs. */
function reshare(before: y.Value, after: y.Value): y.Value {
  const changed = new Map<y.Value, y.Value>();
  const mapDeclarations = (change: (entry: y.Entry, old: y.Value) => y.Value) =>
    y.mapValues(after, (section, key) =>
      y.mapEntries(section, (entry) => {
        const old = y.get(before, key, entry.key, "for");
        return old ? y.withValue(entry, change(entry, old)) : entry;
      }),
    );
  mapDeclarations(({ value }, old) => {
    const rows = y.get(value, "for");
    if (rows && rows !== old) changed.set(old, rows);
    return value;
  });
  return mapDeclarations((entry, old) => {
    const shared = y.set(entry.value, ["for"], changed.get(old) ?? old);
    const meaning = (body: y.Value) =>
      JSON.stringify(rowsOf(body).map((row) => textsBeside(entry, []).map((it) => fill(it, row))));
    return meaning(shared) === meaning(entry.value) ? shared : entry.value;
  });
}

/** Renames in the fields that are given for each section, and changes no others. */
export function renameInSections(
  file: y.Value,
  fields: Record<string, readonly string[]>,
  from: string,
  to: string,
): y.Value {
  const renamed = Object.entries(fields).reduce(
    (result, [section, keys]) =>
      y.update(result, [section], (all) =>
        y.mapEntries(all, (entry) => y.withValue(entry, inDeclaration(entry, keys, from, to))),
      ),
    file,
  );
  return renamed === file ? file : reshare(file, renamed);
}
