import type { Origin } from "../api/types";
import { sameName } from "../model/expression";
import * as y from "../yaml/value";
import { splitId } from "./domain-graph";

/** Where the file declares what a box stands for: under its name, or under its template's. */
export function declarationPath(
  file: y.Value,
  id: string,
  origins: readonly Origin[],
): [string, string] | undefined {
  const [sort, name] = splitId(id);
  if (!sort) return undefined;
  const under = (wanted: string) =>
    y.pairsOf(y.get(file, sort)).find(({ key }) => sameName(key, wanted));
  const origin = origins.find((it) => it.section === sort && it.name === name);
  const entry = under(name) ?? (origin && under(origin.key));
  return entry && [sort, entry.key];
}
