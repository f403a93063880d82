// What the user is trying out. None of it is saved.

import { create } from "zustand";
import * as api from "../api/client";
import type { Domain, Plan, Question } from "../api/types";
import { withoutPlaces } from "../store/store";
import { compactValue } from "../ui/values";

interface Explorer {
  /** Empty for the one that an agent would take up. */
  goal: string;
  facts: ReadonlyMap<string, string>;
  disabled: ReadonlySet<string>;
  /** The id of a box of the graph. */
  selected?: string;
  /** It has just been added, so its name is the first thing to type. */
  isNaming?: boolean;
  /** The step after which the facts are shown. */
  step?: number;

  /** The answer, or else why there is none. */
  plan?: Plan;
  failure?: string;
  planning: boolean;
}

export const useExplorer = create<Explorer>(() => ({
  goal: "",
  facts: new Map(),
  disabled: new Set(),
  planning: true,
}));

/** Nothing, or the fact's own start, takes the change back. */
export function setFact(fact: Domain["facts"][number], value: string): void {
  const facts = new Map(useExplorer.getState().facts);
  if (value === "" || value === fact.start || value === compactValue(fact.start))
    facts.delete(fact.name);
  else facts.set(fact.name, value);
  useExplorer.setState({ facts });
}

export function setEnabled(action: string, enabled: boolean): void {
  const disabled = new Set(useExplorer.getState().disabled);
  if (enabled) disabled.delete(action);
  else disabled.add(action);
  useExplorer.setState({ disabled });
}

export const reset = () => useExplorer.setState({ facts: new Map(), disabled: new Set() });

/** Without what the domain no longer has. */
export function questionOf(
  domain: Domain,
  tried: Pick<Explorer, "goal" | "facts" | "disabled">,
): Question {
  const has = (all: { name: string }[], name: string) => all.some((it) => it.name === name);
  return {
    goal: has(domain.goals, tried.goal) ? tried.goal : undefined,
    set: Object.fromEntries([...tried.facts].filter(([name]) => has(domain.facts, name))),
    disable: [...tried.disabled].filter((name) => has(domain.actions, name)),
  };
}

let newest: object | undefined;

/** The server gives up on the search before. */
export async function ask(text: string, question: Question): Promise<void> {
  newest = question;
  useExplorer.setState({ planning: true });
  const outcome = await api.plan(text, question).then(
    (plan) => ({ plan, failure: undefined }),
    (error) => ({ plan: undefined, failure: withoutPlaces(error) }),
  );
  if (question === newest) useExplorer.setState({ ...outcome, planning: false, step: undefined });
}
