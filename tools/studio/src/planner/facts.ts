import { useMemo } from "react";
import type { Domain, FormulaValues } from "../api/types";
import { useExplorer } from "./what-if";

/** Each fact's value at the start, or after the step that is being looked at. */
export function useFactValues(domain: Domain | undefined): ReadonlyMap<string, string> {
  const { facts, plan, step } = useExplorer();
  return useMemo(() => {
    const changes = plan?.changes.slice(0, (step ?? -1) + 1) ?? [];
    const starts = (domain?.facts ?? []).map(({ name, start }) => [name, start] as const);
    return new Map([...starts, ...facts, ...changes.flatMap((it) => Object.entries(it))]);
  }, [domain, facts, plan, step]);
}

/** The same for derived values, or for the facts' rates or caps. The plan's answer has them. */
export function useFormulaValues(key: keyof FormulaValues): ReadonlyMap<string, string> {
  const { plan, step } = useExplorer();
  return useMemo(() => {
    const changes = plan?.formulas.slice(0, (step ?? -1) + 2) ?? [];
    return new Map(changes.flatMap((it) => Object.entries(it[key])));
  }, [key, plan, step]);
}
