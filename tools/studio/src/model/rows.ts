// The rows of templates. Declarations with equal rows count as having one table.

import * as y from "../yaml/value";
import { requireName } from "./names";
import { rowsOf, substitute } from "./templates";

const SECTIONS = ["facts", "derived", "actions", "goals", "timers", "jobs"];

/** The path of every declaration that has rows. */
export function templatePaths(file: y.Value): [string, string][] {
  return SECTIONS.flatMap((section) =>
    y
      .pairsOf(y.get(file, section))
      .flatMap(({ key, value }): [string, string][] =>
        y.get(value, "for") ? [[section, key]] : [],
      ),
  );
}

export function sharersOf(file: y.Value, path: y.Path): [string, string][] {
  const rows = y.get(file, ...path, "for");
  return templatePaths(file).filter(
    (it) => rows && y.same(rows, y.get(file, ...it, "for") ?? y.nothing),
  );
}

export const columnsOf = (body: y.Value): string[] => [
  ...new Set(rowsOf(body).flatMap((row) => y.pairsOf(row).map(({ key }) => key))),
];

/** An alias follows its anchor by itself. */
export function changeRows(
  file: y.Value,
  path: y.Path,
  change: (rows: readonly y.Entry[]) => y.Entry[],
): y.Value {
  const sharers = sharersOf(file, path).map((it) => [...it, "for"]);
  const anchors = sharers.map((it) => y.entryAt(file, it)?.source?.anchor);
  return sharers.reduce((all, here) => {
    const { value, source } = y.entryAt(file, here) as y.Entry;
    if (source?.alias && anchors.includes(source.alias)) return all;
    return y.set(all, here, y.withItems(value, change(y.itemsOf(value))));
  }, file);
}

export function changeEachRow(
  file: y.Value,
  path: y.Path,
  change: (row: y.Value, index: number) => y.Value,
): y.Value {
  return changeRows(file, path, (rows) =>
    rows.map((it, i) => y.withValue(it, change(it.value, i))),
  );
}

/** Also in the names and the fields of all that have the table. */
export function renameColumn(file: y.Value, path: y.Path, from: string, to: string): y.Value {
  const body = y.get(file, ...path) ?? y.nothing;
  requireName(to, columnsOf(body));
  const row = y.map(columnsOf(body).map((key) => [key, y.nothing]));
  const inText = (text: string) => {
    const marked = substitute(text, row, ({ key }) => `\0${key === from ? to : key}\0`);
    if (marked === substitute(text, row, ({ key }) => `\0${key}\0`)) return text;
    return marked.replace(/\0([^\0]*)\0(?=([\p{L}\p{N}])?)/gu, (_, key, next) =>
      next ? `\${${key}}` : `$${key}`,
    );
  };
  const renamed = changeEachRow(file, path, (it) => y.renameKey(it, [], from, to));
  return sharersOf(file, path).reduce((all, [section, key]) => {
    const used = y.update(all, [section, key], (it) =>
      y.mapValues(it, (value, field) => (field === "for" ? value : y.mapTexts(value, inText))),
    );
    return y.renameKey(used, [section], key, inText(key));
  }, renamed);
}
