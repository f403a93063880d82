import { useState } from "react";
import type { Domain, Fact } from "../api/types";
import { matches, Search, Select, Switch } from "../ui/fields";
import { Panel, Tool } from "../ui/Panel";
import { TextInput } from "../ui/TextInput";
import { idOf, type Sort } from "./domain-graph";
import { useFactValues } from "./facts";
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

function More({ count }: { count: number }) {
  return count > MAX_ROWS && <p className="hint">and {count - MAX_ROWS} more</p>;
}

export function DomainLists({ domain }: { domain: Domain }) {
  const [search, setSearch] = useState("");
  const { facts: tried, disabled, step, plan } = useExplorer();
  const values = useFactValues(domain);
  // After a step, what the plan changes comes first.
  const planned = new Set(step === undefined ? [] : plan?.changes.flatMap(Object.keys));
  const facts = domain.facts
    .filter(({ name }) => matches(name, search))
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
          <div key={fact.name} className={changed(fact.name) ? "row changed" : "row"}>
            <Name sort="facts" name={fact.name} />
            {step === undefined ? (
              <FactInput fact={fact} value={values.get(fact.name) ?? ""} />
            ) : (
              <output className="code" aria-label={fact.name}>
                {values.get(fact.name)}
              </output>
            )}
          </div>
        ))}
        <More count={facts.length} />
      </Panel>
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
