import { type ReactNode, useState } from "react";
import type { Domain, Fact } from "../api/types";
import { matches, Search, Select, Switch } from "../ui/fields";
import { Panel, Tool } from "../ui/Panel";
import { TextInput } from "../ui/TextInput";
import { shortValue } from "../ui/values";
import { idOf, type Sort } from "./domain-graph";
import { useFactValues, useFormulaValues } from "./facts";
import { reset, setEnabled, setFact, useExplorer } from "./what-if";

// Searching finds the rest.
const MAX_ROWS = 300;

function Name({ sort, name }: { sort: Sort; name: string }) {
  const id = idOf(sort, name);
  const selected = useExplorer((state) => state.selected === id);
  return (
    <button
      type="button"
      className="item"
      aria-current={selected}
      onClick={() => useExplorer.setState({ selected: id })}
    >
      <span className="code">{name}</span>
    </button>
  );
}

function FactInput({ fact, value }: { fact: Fact; value: string }) {
  const input = { label: fact.name, value, onCommit: (text: string) => setFact(fact, text) };
  if (fact.type === "choice") return <Select {...input} options={fact.options} />;
  if (fact.type === "number") return <TextInput {...input} unsaved={false} className="code" />;
  return (
    <Switch label={fact.name} on={value === "true"} onCommit={(on) => setFact(fact, String(on))} />
  );
}

function Shown({ name, value }: { name: string; value: string | undefined }): ReactNode {
  return (
    <output className="code" aria-label={name} title={value}>
      {shortValue(value)}
    </output>
  );
}

/** The values of a fact's rate and cap, if it has either. */
function Flow({ fact, rate, cap }: { fact: Fact; rate?: string; cap?: string }): ReactNode {
  const parts = [
    fact.rate && { text: `rate ${shortValue(rate ?? "…")}`, formula: `rate: ${fact.rate.text}` },
    fact.cap && { text: `cap ${shortValue(cap ?? "…")}`, formula: `cap: ${fact.cap.text}` },
  ].filter((it) => it !== undefined);
  if (parts.length === 0) return null;
  return (
    <p className="flow code hint" title={parts.map((it) => it.formula).join("\n")}>
      {parts.map((it) => it.text).join(", ")}
    </p>
  );
}

function DerivedList({ domain, search }: { domain: Domain; search: string }): ReactNode {
  const { step, plan } = useExplorer();
  const values = useFormulaValues("derived");
  if (domain.derived.length === 0) return null;
  const found = domain.derived.filter(({ name }) => matches(name, search));
  const changes = step === undefined ? {} : (plan?.formulas[step + 1]?.derived ?? {});
  return (
    <Panel title="Derived">
      {found.slice(0, MAX_ROWS).map(({ name, is }) => (
        <div
          key={name}
          className={Object.hasOwn(changes, name) ? "row changed" : "row"}
          title={is.text}
        >
          <Name sort="derived" name={name} />
          <Shown name={name} value={values.get(name)} />
        </div>
      ))}
      <More count={found.length} />
    </Panel>
  );
}

function More({ count }: { count: number }) {
  return count > MAX_ROWS && <p className="hint">and {count - MAX_ROWS} more</p>;
}

export function DomainLists({ domain }: { domain: Domain }) {
  const [search, setSearch] = useState("");
  const { facts: tried, disabled, step, plan } = useExplorer();
  const values = useFactValues(domain);
  const rates = useFormulaValues("rate");
  const caps = useFormulaValues("cap");
  // After a step, what the plan changes comes first.
  const planned = new Set(step === undefined ? [] : plan?.changes.flatMap(Object.keys));
  const facts = domain.facts
    .filter(({ name, of_objects }) => !of_objects && matches(name, search))
    .sort((a, b) => Number(planned.has(b.name)) - Number(planned.has(a.name)));
  const actions = domain.actions.filter(({ name }) => matches(name, search));
  const changed = (name: string) =>
    step === undefined ? tried.has(name) : Object.hasOwn(plan?.changes[step] ?? {}, name);
  const tools = (
    <Tool
      label="Take back all changes of facts and switches"
      disabled={tried.size + disabled.size === 0}
      onClick={reset}
    >
      reset
    </Tool>
  );
  return (
    <aside className="lists">
      <Search label="Find a fact or an action" value={search} onChange={setSearch} />
      <Panel
        title={step === undefined ? "Facts at the start" : `Facts after step ${step + 1}`}
        tools={tools}
      >
        {facts.slice(0, MAX_ROWS).map((fact) => (
          <div key={fact.name}>
            <div className={changed(fact.name) ? "row changed" : "row"}>
              <Name sort="facts" name={fact.name} />
              {step === undefined ? (
                <FactInput fact={fact} value={values.get(fact.name) ?? ""} />
              ) : (
                <Shown name={fact.name} value={values.get(fact.name)} />
              )}
            </div>
            <Flow fact={fact} rate={rates.get(fact.name)} cap={caps.get(fact.name)} />
          </div>
        ))}
        <More count={facts.length} />
      </Panel>
      <DerivedList domain={domain} search={search} />
      <Panel title="Actions" grow>
        {actions.slice(0, MAX_ROWS).map(({ name }) => (
          <div key={name} className={disabled.has(name) ? "row changed" : "row"}>
            <Name sort="actions" name={name} />
            <Switch
              label={`Allow ${name}`}
              on={!disabled.has(name)}
              onCommit={(on) => setEnabled(name, on)}
            />
          </div>
        ))}
        <More count={actions.length} />
      </Panel>
    </aside>
  );
}
