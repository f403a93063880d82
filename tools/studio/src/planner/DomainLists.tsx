import { type ReactNode, useMemo, useState } from "react";
import type { Domain, Fact } from "../api/types";
import { useFile } from "../store/store";
import { matches, Search, Select, Switch } from "../ui/fields";
import { Panel, Tool } from "../ui/Panel";
import { TextInput } from "../ui/TextInput";
import { compactValue, shortValue } from "../ui/values";
import { addDeclaration, declaredNames, FILE, idOf } from "./declarations";
import { useFactValues, useFormulaValues } from "./facts";
import { type Sort, specOf } from "./keys";
import { reset, setEnabled, setFact, useExplorer } from "./what-if";

// Searching finds the rest.
const MAX_ROWS = 300;

function Name({ id, name }: { id: string; name: string }) {
  const selected = useExplorer((state) => state.selected === id);
  return (
    <button
      type="button"
      className="item"
      title={name}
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
  if (fact.type === "number")
    return (
      <TextInput {...input} value={compactValue(value)} unsaved={false} stays className="code" />
    );
  return (
    <Switch label={fact.name} on={value === "true"} onCommit={(on) => setFact(fact, String(on))} />
  );
}

function Shown({ name, value }: { name: string; value: string | undefined }): ReactNode {
  return (
    <output className="code" aria-label={name} title={value}>
      {compactValue(shortValue(value))}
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

interface RowParts {
  changed?: boolean;
  beside?: ReactNode;
  below?: ReactNode;
}

interface ListProps {
  sort: Sort;
  search: string;
  title?: string;
  tools?: ReactNode;
  /** Those that the library has added to the file's. */
  more?: string[];
  /** These come first. */
  first?: ReadonlySet<string>;
  row?: (name: string) => RowParts;
}

function List({ sort, search, title, tools, more = [], first, row }: ListProps) {
  const file = useFile();
  const declared = useMemo(() => declaredNames(file, sort), [file, sort]);
  const names = [...new Set([...declared, ...more])]
    .filter((name) => matches(name, search))
    .sort((a, b) => Number(first?.has(b) ?? 0) - Number(first?.has(a) ?? 0));
  if (names.length === 0 && search !== "") return null;
  const spec = specOf(sort);
  const allTools = (
    <>
      {tools}
      <Tool label={`New ${spec.noun}`} onClick={() => addDeclaration(sort)}>
        +
      </Tool>
    </>
  );
  return (
    <Panel title={title ?? spec.title} tools={allTools}>
      {names.slice(0, MAX_ROWS).map((name) => {
        const { changed, beside, below } = row?.(name) ?? {};
        return (
          <div key={name}>
            <div className={changed ? "row changed" : "row"}>
              <Name id={idOf(sort, name)} name={name} />
              {beside}
            </div>
            {below}
          </div>
        );
      })}
      {names.length > MAX_ROWS && <p className="hint">and {names.length - MAX_ROWS} more</p>}
    </Panel>
  );
}

function FactList({ domain, search }: { domain: Domain | undefined; search: string }) {
  const { facts: tried, disabled, step, plan } = useExplorer();
  const values = useFactValues(domain);
  const rates = useFormulaValues("rate");
  const caps = useFormulaValues("cap");
  const facts = new Map(domain?.facts.map((it) => [it.name, it]));
  const row = (name: string): RowParts => {
    const [fact, value] = [facts.get(name), values.get(name)];
    if (!fact) return {};
    return {
      changed:
        step === undefined ? tried.has(name) : Object.hasOwn(plan?.changes[step] ?? {}, name),
      beside:
        step === undefined ? (
          <FactInput fact={fact} value={value ?? ""} />
        ) : (
          <Shown name={name} value={value} />
        ),
      below: <Flow fact={fact} rate={rates.get(name)} cap={caps.get(name)} />,
    };
  };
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
    <List
      sort="facts"
      search={search}
      title={step === undefined ? "Facts at the start" : `Facts after step ${step + 1}`}
      tools={tools}
      more={facts.has("mood") ? ["mood"] : []}
      first={new Set(step === undefined ? [] : plan?.changes.flatMap(Object.keys))}
      row={row}
    />
  );
}

/** All that the file declares. `domain` is the last that had no errors. */
export function DomainLists({ domain }: { domain: Domain | undefined }) {
  const [search, setSearch] = useState("");
  const { disabled, step, plan } = useExplorer();
  const derived = useFormulaValues("derived");
  const changes = step === undefined ? {} : (plan?.formulas[step + 1]?.derived ?? {});
  const derivedRow = (name: string): RowParts => ({
    changed: Object.hasOwn(changes, name),
    beside: <Shown name={name} value={derived.get(name)} />,
  });
  const actionRow = (name: string): RowParts => ({
    changed: disabled.has(name),
    beside: (
      <Switch
        label={`Allow ${name}`}
        on={!disabled.has(name)}
        onCommit={(on) => setEnabled(name, on)}
      />
    ),
  });
  return (
    <aside className="lists">
      <Search label="Find a name" value={search} onChange={setSearch} />
      <FactList domain={domain} search={search} />
      <List sort="derived" search={search} row={derivedRow} />
      <List sort="actions" search={search} row={actionRow} />
      {(["goals", "timers", "kinds", "jobs", "moods"] as const).map((sort) => (
        <List key={sort} sort={sort} search={search} />
      ))}
      <div className="panel last">
        <Name id={FILE} name="Time away, renames…" />
      </div>
    </aside>
  );
}
