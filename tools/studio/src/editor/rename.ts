import type { Domain } from "../api/types";
import { argumentsIn } from "../model/walk";
import { edit } from "../store/history";
import { announce, useStore } from "../store/store";
import { same, type Value } from "../yaml/value";

/** The names of facts, options and derived values, as the library has made them of templates and moods. */
export function expandedNames(domain: Domain | undefined): string[] {
  const facts = (domain?.facts ?? []).flatMap(({ name, options }) => [name, ...options]);
  return [...facts, ...(domain?.derived ?? []).map(({ name }) => name)];
}

/** As `edit`, for a rename. That has seen every use itself, so no alias may take it further. */
export function applyRename(change: (file: Value) => Value): boolean {
  const { kinds, document } = useStore.getState();
  const undescribed = (file: Value) => argumentsIn(file, kinds).filter((it) => !it.parameter);
  const before = undescribed(document.root);
  if (!edit(change, "exact")) return false;
  const guessed = undescribed(useStore.getState().document.root).filter(
    (it, i) => !kinds.has(it.kind.name) && !same(it.value, before[i]?.value ?? it.value),
  );
  const names = [...new Set(guessed.map(({ kind }) => `"${kind.name}"`))].join(", ");
  if (names) announce(`Also renamed in the arguments of ${names}, which no node file describes.`);
  return true;
}
