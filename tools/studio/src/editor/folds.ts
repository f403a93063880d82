import { useEffect, useState } from "react";
import { type Forest, nodesOf, topsOf } from "../model/forest";
import { useStore } from "../store/store";

const MANY_NODES = 80;
const FEW_NODES = 30;

/** A large tree opens with only as many levels as can be taken in at a glance. */
export function initialFolds(forest: Forest): Set<string> {
  const nodes = nodesOf(forest);
  if (nodes.length <= MANY_NODES) return new Set();
  const open = new Set<string>();
  let level = topsOf(forest);
  for (let shown = level.length; shown <= FEW_NODES; shown += level.length) {
    const next = level.flatMap((node) => node.children);
    if (open.size > 0 && shown + next.length > FEW_NODES) break;
    for (const { id } of level) open.add(id);
    level = next;
  }
  return new Set(
    nodes.flatMap(({ id, children }) => (children.length > 0 && !open.has(id) ? [id] : [])),
  );
}

/** The nodes whose children are hidden. They follow edits, and open to show what gets selected. */
export function useFolds(initial: () => Set<string>) {
  const [folds, setFolds] = useState<ReadonlySet<string>>(initial);
  useEffect(() => {
    return useStore.subscribe(({ renumbering, selection }, before) => {
      if (renumbering !== before.renumbering) {
        setFolds((old) => new Set([...old].flatMap((id) => renumbering?.get(id) ?? [])));
      }
      if (selection === before.selection) return;
      const hides = (fold: string) => [...selection].some((id) => id.startsWith(`${fold}/`));
      setFolds((old) =>
        [...old].some(hides) ? new Set([...old].filter((it) => !hides(it))) : old,
      );
    });
  }, []);
  const toggle = (id: string) =>
    setFolds((old) => new Set(old.has(id) ? [...old].filter((it) => it !== id) : [...old, id]));
  return [folds, toggle] as const;
}
