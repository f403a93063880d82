import { useMemo } from "react";
import type { Domain } from "../api/types";
import { useExplorer } from "./what-if";

/** Each fact's value at the start, or after the step that is being looked at. */
export function useFactValues(domain: Domain): ReadonlyMap<string, string> {
  const { facts, plan, step } = useExplorer();
  return useMemo(() => {
    const changes = plan?.changes.slice(0, (step ?? -1) + 1) ?? [];
    const starts = domain.facts.map(({ name, start }) => [name, start] as const);
    return new Map([...starts, ...facts, ...changes.flatMap((it) => Object.entries(it))]);
  }, [domain, facts, plan, step]);
}
