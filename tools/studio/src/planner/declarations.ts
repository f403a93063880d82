import type { Origin } from "../api/types";
import { sameName } from "../model/expression";
import { freshName } from "../model/names";
import type { RenameContext } from "../model/rename-declaration";
import { takenNames } from "../model/rename-variable";
import { fill, rowsOf } from "../model/templates";
import { edit } from "../store/history";
import { useStore } from "../store/store";
import { parse } from "../yaml/parse";
import * as y from "../yaml/value";
import { isSort, type Sort, specOf } from "./keys";
import { useExplorer } from "./what-if";

/** Stands for the file's own keys, where a declaration's id is wanted. */
export const FILE = "file";

export const idOf = (sort: Sort, name: string) => `${sort}/${name}`;

export function splitId(id: string | undefined): [Sort | undefined, string] {
  const [sort, ...name] = id?.split("/") ?? [];
  return [isSort(sort) ? sort : undefined, name.join("/")];
}

function namesUnder({ key, value }: y.Entry): string[] {
  const rows = key.includes("$") ? rowsOf(value) : [];
  return rows.length > 0 ? rows.map((row) => fill(key, row).normalize()) : [key.normalize()];
}

/** With a name for each row of a template. It needs no check, so it serves while the file has errors. */
export function declaredNames(file: y.Value, section: string): string[] {
  return [...new Set(y.pairsOf(y.get(file, section)).flatMap(namesUnder))];
}

/** Where the file declares what a box stands for: under its name, or under its template's. */
export function declarationPath(
  file: y.Value,
  id: string,
  origins: readonly Origin[],
): string[] | undefined {
  const [sort, name] = splitId(id);
  if (!sort) return undefined;
  const under = (owner: y.Value | undefined, wanted: string) =>
    y.pairsOf(owner).find(({ key }) => sameName(key, wanted));
  const [kind, fact] = name.split(".");
  if (sort === "facts" && kind && fact) {
    const owner = under(y.get(file, "kinds"), kind);
    const entry = under(owner?.value, fact);
    if (owner && entry) return ["kinds", owner.key, entry.key];
  }
  const all = y.get(file, sort);
  const origin = origins.find((it) => it.section === sort && it.name === name);
  const entry =
    under(all, name) ??
    (origin && under(all, origin.key)) ??
    y.pairsOf(all).find((it) => namesUnder(it).includes(name));
  return entry && [sort, entry.key];
}

/** What to select to see the place. */
export function idAt([section, key, fact]: y.Path): string {
  if (!isSort(section) || typeof key !== "string") return FILE;
  return section === "kinds" && typeof fact === "string"
    ? idOf("facts", `${key}.${fact}`)
    : idOf(section, key);
}

/** With a `kind`, it is one of its objects' facts. */
export function addDeclaration(sort: Sort, kind?: string): void {
  const { noun, fresh } = specOf(sort);
  const file = useStore.getState().document.root;
  const owner = kind === undefined ? [sort] : ["kinds", kind];
  const siblings = y.pairsOf(y.get(file, ...owner)).map(({ key }) => key);
  const name = freshName(`new_${noun}`, [...takenNames(file), ...siblings]);
  const body =
    typeof fresh === "string"
      ? y.scalar(fresh)
      : y.map(Object.entries(fresh).map(([key, text]) => [key, y.scalar(text)]));
  if (!edit((now) => y.set(now, [...owner, name], body))) return;
  useExplorer.setState({ selected: idAt([...owner, name]), isNaming: true });
}

export function renameContext(): RenameContext {
  const { kinds, document, saved } = useStore.getState();
  const stored = parse(saved.text).root;
  return {
    kinds,
    expanded: (section) => declaredNames(document.root, section),
    isStored: (section, name) => declaredNames(stored, section).includes(name.normalize()),
  };
}
