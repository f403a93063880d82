// The keys of an action that hold maps.

import type { ReactNode } from "react";
import { problemsUnder } from "../store/analysis";
import { edit } from "../store/history";
import { useFile, useStore } from "../store/store";
import { Field, ListInput, optional, Switch } from "../ui/fields";
import { KeyField } from "../ui/KeyField";
import { Tool } from "../ui/Panel";
import { TextInput } from "../ui/TextInput";
import * as y from "../yaml/value";

/** The maps of a list, whose inner lists are spliced in. */
function partsOf(value: y.Value | undefined, path: y.Path): y.Path[] {
  if (value?.kind !== "list") return value?.kind === "map" ? [path] : [];
  return value.entries.flatMap((entry, i) => partsOf(entry.value, [...path, i]));
}

export function OutcomesField({ action }: { action: y.Path }): ReactNode {
  const path = [...action, "outcomes"];
  const value = y.get(useFile(), ...path);
  const parts = partsOf(value, path);
  const problems = problemsUnder(
    useStore((state) => state.problems),
    path,
  ).filter((it) => !["chance", "effects"].some((key) => it.path.includes(key, path.length)));

  const add = (text: string) => {
    const effect = optional(text);
    if (!effect) return true;
    const outcome = y.map([["effects", y.list([effect], "flow")]], "flow");
    const old = value?.kind === "list" ? value : y.list([], "flow");
    const entries = [...y.itemsOf(value), { key: "", value: outcome }];
    return edit((file) => y.set(file, path, { ...old, entries }));
  };
  const remove = (part: y.Path) =>
    edit((file) =>
      part === path ? y.clear(file, path) : y.prune(y.set(file, part, undefined), path),
    );
  return (
    <Field name="outcomes" problems={problems}>
      <div className="list-input">
        {y.textOf(value) && <p className="code">{y.textOf(value)}</p>}
        {parts.map((part, i) => (
          <div key={part.join()} className="outcome">
            <Tool label={`Remove outcome ${i + 1}`} onClick={() => remove(part)}>
              ×
            </Tool>
            <KeyField path={part} name="chance" label={`outcome ${i + 1} chance`} otherwise="1" />
            <KeyField path={part} name="effects" label={`outcome ${i + 1} effects`} input="list" />
          </div>
        ))}
        <TextInput
          label="Add to outcomes"
          placeholder="add an outcome's effect…"
          className="code"
          value=""
          onCommit={add}
        />
      </div>
    </Field>
  );
}

export function ResetField({ action }: { action: y.Path }): ReactNode {
  const path = [...action, "reset"];
  const value = y.get(useFile(), ...path);
  const problems = problemsUnder(
    useStore((state) => state.problems),
    path,
  );
  const resets = value?.kind === "map" || y.isTrue(value);
  const write = (next: y.Value | undefined) =>
    edit((file) => (next ? y.set(file, path, next) : y.clear(file, path)));
  const keep = (facts: y.Value | undefined) => {
    const next = y.set(value?.kind === "map" ? value : y.map([], "flow"), ["keep"], facts);
    return write(y.isEmpty(next) ? y.scalar("true") : next);
  };
  return (
    <>
      <Field name="reset" problems={resets ? [] : problems}>
        <Switch
          label="reset"
          on={resets}
          onCommit={(on) => write(on ? y.scalar("true") : undefined)}
        />
      </Field>
      {resets && (
        <Field name="keep" problems={problems}>
          <ListInput label="keep" value={y.get(value, "keep")} onCommit={keep} />
        </Field>
      )}
    </>
  );
}
