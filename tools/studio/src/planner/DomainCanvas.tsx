import { useMemo, useState } from "react";
import type { Domain } from "../api/types";
import { Canvas } from "../canvas/Canvas";
import { problemsUnder } from "../store/analysis";
import { useFile, useStore } from "../store/store";
import { actionOf, compactValue, shortValue } from "../ui/values";
import { declarationPath, idOf } from "./declarations";
import { around, arranged, inSequence, planIds, stepIds, wholeGraph } from "./domain-graph";
import { useFactValues, useFormulaValues } from "./facts";
import { setFact, useExplorer } from "./what-if";

const SCOPES = { whole: "Whole domain", plan: "This plan", selected: "Around selection" };
// More lines than this are hard to follow, and have no room for their labels.
const FEW_LINES = 24;
const DOUBLE_CLICK_MS = 300;

type Scope = keyof typeof SCOPES;

export function DomainCanvas({ domain }: { domain: Domain }) {
  const file = useFile();
  const origins = useStore((state) => state.origins);
  const problems = useStore((state) => state.problems);
  const { plan, selected, disabled, facts, step, planning } = useExplorer();
  const values = useFactValues(domain);
  const derived = useFormulaValues("derived");
  const whole = useMemo(() => wholeGraph(domain), [domain]);
  const [scope, setScope] = useState<Scope>(whole.lines.length > FEW_LINES ? "plan" : "whole");

  // While there is no plan, the last one's picture stays.
  const [core, setCore] = useState<string[]>([]);
  const wanted = scope === "selected" && selected ? [selected] : planIds(plan);
  if (wanted.length > 0 && wanted.join() !== core.join()) setCore(wanted);

  const waiting = scope !== "whole" && core.length === 0 && planning;
  const graph = useMemo(() => {
    if (waiting) return { boxes: [], lines: [] };
    const part = scope === "whole" || core.length === 0 ? whole : around(whole, core);
    const isPlan = scope === "plan" && part !== whole;
    const { boxes, lines } = isPlan
      ? inSequence(part, core)
      : arranged(part, selected ? [selected] : []);
    const places = new Map(
      plan?.steps
        .map((it, i) => [idOf("actions", actionOf(it) ?? ""), String(i + 1)] as const)
        .reverse(),
    );
    const shown = boxes.map((box) => {
      const value = { fact: values, derived }[box.look]?.get(box.title);
      return {
        ...box,
        badge: places.get(box.id),
        text: value ? compactValue(shortValue(value)) : box.text,
      };
    });
    return { boxes: shown, lines };
  }, [waiting, whole, scope, core, selected, plan, values, derived]);

  const marks = useMemo(() => {
    const current = plan?.steps[step ?? -1];
    const lit = new Set(current ? stepIds(plan, step ?? -1) : planIds(plan));
    const all = new Map<string, string>();
    for (const { id, from, to } of graph.lines) {
      if (lit.has(from) || lit.has(to)) all.set(id, "lit");
      const near = (end: string) => end === selected || (current && lit.has(end));
      if (near(from) || near(to)) all.set(id, "near");
    }
    for (const id of lit) all.set(id, "lit");
    for (const name of facts.keys()) all.set(idOf("facts", name), "tried");
    for (const name of disabled) all.set(idOf("actions", name), "disabled");
    for (const { id } of problems.length > 0 ? graph.boxes : []) {
      const path = declarationPath(file, id, origins);
      const found = path && problemsUnder(problems, path)[0];
      if (found) all.set(id, `${all.get(id) ?? ""} ${found.severity}`);
    }
    return all;
  }, [graph, plan, step, selected, facts, disabled, problems, file, origins]);

  const isCrowded = graph.lines.length > FEW_LINES;
  const labeled = useMemo(() => {
    const lines = graph.lines.map((it) =>
      isCrowded && marks.get(it.id) !== "near" ? { ...it, label: undefined } : it,
    );
    return { ...graph, lines };
  }, [graph, marks, isCrowded]);

  const flagOf = (id: string | undefined) =>
    domain.facts.find(
      (it) => idOf("facts", it.name) === id && it.type === "flag" && !it.of_objects,
    );
  const toggle = (id: string) => {
    const fact = flagOf(id);
    if (fact) setFact(fact, String((facts.get(fact.name) ?? fact.start) !== "true"));
  };
  const select = (ids: Set<string>) => {
    const id = [...ids].findLast((it) => !it.includes(":"));
    const open = () => useExplorer.setState({ selected: id });
    // The inspector might open over a flag, and take the second click of two.
    if (flagOf(id) && !selected) setTimeout(open, DOUBLE_CLICK_MS);
    else open();
  };
  const selection = useMemo(() => new Set(selected ? [selected] : []), [selected]);
  return (
    <div className={isCrowded ? "stage domain crowded" : "stage domain"}>
      <div className="toolbar">
        <nav className="choices">
          {Object.entries(SCOPES).map(([key, label]) => (
            <button
              type="button"
              key={key}
              aria-current={key === scope}
              onClick={() => setScope(key as Scope)}
            >
              {label}
            </button>
          ))}
        </nav>
        {[...new Set(graph.boxes.map(({ look }) => look))].sort().map((look) => (
          <span key={look} className={`tag ${look}`}>
            {look}
          </span>
        ))}
      </div>
      <Canvas
        graph={labeled}
        subject={scope === "whole" || waiting ? scope : core}
        marks={marks}
        focus={selected}
        selection={selection}
        onSelect={select}
        onOpen={toggle}
      />
    </div>
  );
}
