// The inspectors' inputs.

import type { ReactNode } from "react";
import type { Problem } from "../store/store";
import * as y from "../yaml/value";
import { Tool } from "./Panel";
import { TextInput } from "./TextInput";

interface SelectProps {
  label: string;
  value: string;
  options: readonly string[];
  onCommit: (option: string) => void;
  /** What to call the empty option, if there is one. */
  none?: string;
  className?: string;
}

export function Select({ label, value, options, onCommit, none, className }: SelectProps) {
  // A value that is no option is an error of the file's, and must still show.
  const all = new Set([...(none ? [""] : []), ...options, value]);
  return (
    <select
      aria-label={label}
      className={className}
      value={value}
      onChange={(event) => onCommit(event.target.value)}
    >
      {[...all].map((option) => (
        <option key={option} value={option}>
          {option || none}
        </option>
      ))}
    </select>
  );
}

export function Switch(props: { label: string; on: boolean; onCommit: (on: boolean) => void }) {
  return (
    <input
      type="checkbox"
      className="switch"
      aria-label={props.label}
      checked={props.on}
      onChange={(event) => props.onCommit(event.target.checked)}
    />
  );
}

export function Search(props: { label: string; value: string; onChange: (text: string) => void }) {
  const { label, value, onChange } = props;
  return (
    <input
      type="search"
      aria-label={label}
      placeholder={label}
      value={value}
      onChange={(event) => onChange(event.target.value)}
    />
  );
}

export const matches = (text: string, search: string) =>
  text.toLowerCase().includes(search.trim().toLowerCase());

/** Empty text removes a key. */
export const optional = (text: string) => (text === "" ? undefined : y.scalar(text));

interface ListProps {
  label: string;
  value: y.Value | undefined;
  onCommit: (value: y.Value | undefined) => unknown;
  /** An entry as one line. Without it, an entry that is a list has lines of its own. */
  show?: (entry: y.Value) => string;
}

/** A line for each entry, and one for the next. Emptying a line removes it. */
export function ListInput({ label, value, onCommit, show }: ListProps) {
  const entries = y.itemsOf(value);
  const change = (index: number, item: y.Value | undefined) => {
    const next = [...entries];
    if (!item) next.splice(index, 1);
    else next[index] = { key: "", ...next[index], value: item };
    const old = value?.kind === "list" ? value : y.list([], "flow");
    return onCommit(next.length > 0 ? { ...old, entries: next } : undefined);
  };
  const lines = [...entries.map((entry) => entry.value), undefined].map((item, index) => ({
    item,
    index,
  }));
  return (
    <div className="list-input">
      {lines.map(({ item, index }) => (
        <div key={item ? index : "next"} className="row">
          {item?.kind === "list" && !show ? (
            <ListInput
              label={`${label} ${index + 1},`}
              value={item}
              onCommit={(it) => change(index, it)}
            />
          ) : (
            <TextInput
              label={item ? `${label} ${index + 1}` : `Add to ${label}`}
              placeholder="add…"
              stays
              className="code"
              value={item ? (show ?? y.show)(item) : ""}
              onCommit={(typed) => change(index, optional(typed))}
            />
          )}
          {item && (
            <Tool label={`Remove ${label} ${index + 1}`} onClick={() => change(index, undefined)}>
              ×
            </Tool>
          )}
        </div>
      ))}
    </div>
  );
}

export function Problems({ problems = [] }: { problems?: readonly Problem[] }) {
  const unique = new Map(problems.map((problem) => [problem.message, problem.severity]));
  return [...unique].map(([message, severity]) => (
    <p key={message} className={`problem ${severity}`}>
      {message}
    </p>
  ));
}

interface FieldProps {
  name: string;
  type?: string;
  note?: string;
  problems?: readonly Problem[];
  children: ReactNode;
}

export function Field({ name, type, note, problems, children }: FieldProps) {
  const faulty = problems?.some((problem) => problem.severity === "error");
  return (
    <div className={faulty ? "field faulty" : "field"}>
      <div className="name">
        {name} <span>{type}</span>
      </div>
      <div className="row">{children}</div>
      <Problems problems={problems} />
      {note && <p className="hint">{note}</p>}
    </div>
  );
}
