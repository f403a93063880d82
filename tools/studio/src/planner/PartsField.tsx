import { useProblemsUnder } from "../store/analysis";
import { edit } from "../store/history";
import { useFile } from "../store/store";
import { Field } from "../ui/fields";
import { KeyField } from "../ui/KeyField";
import { Tool } from "../ui/Panel";
import { among, StrayKeys } from "../ui/StrayKeys";
import { TextInput } from "../ui/TextInput";
import * as y from "../yaml/value";
import { declaredNames } from "./declarations";
import type { PartsSpec } from "./keys";

/** The entries of a list, whose inner lists are spliced in. */
function partsOf(value: y.Value | undefined, path: y.Path): y.Path[] {
  if (value?.kind !== "list") return y.isEmpty(value) ? [] : [path];
  return value.entries.flatMap((entry, i) => partsOf(entry.value, [...path, i]));
}

function newPart(file: y.Value, { keys }: PartsSpec, text: string): y.Value {
  const list = keys.find((it) => it.input === "list");
  if (list) return y.map([[list.name, y.list([y.scalar(text)], "flow")]], "flow");
  const isIn = (section: string) => declaredNames(file, section).includes(text);
  return y.map(
    [[isIn("actions") ? "completed" : isIn("goals") ? "reached" : "on", y.scalar(text)]],
    "flow",
  );
}

/** An action's outcomes, a job's later stages or a mood's causes. */
export function PartsField({ owner, spec }: { owner: y.Path; spec: PartsSpec }) {
  const file = useFile();
  const path = [...owner, spec.name];
  const value = y.get(file, ...path);
  const parts = partsOf(value, path);
  const problems = useProblemsUnder(path).filter(
    (it) => !parts.some((part) => it.path.length > part.length && y.startsWith(it.path, part)),
  );

  const add = (text: string) => {
    if (text === "") return true;
    const old = value?.kind === "list" ? value : y.list([], "flow");
    const entries = [...y.itemsOf(value), { key: "", value: newPart(file, spec, text) }];
    return edit((now) => y.set(now, path, { ...old, entries }));
  };
  const remove = (part: y.Path) =>
    edit((now) =>
      part === path ? y.clear(now, path) : y.prune(y.set(now, part, undefined), path),
    );
  return (
    <Field name={spec.name} problems={problems}>
      <div className="list-input">
        {parts.map((part, i) => {
          const text = y.textOf(y.get(file, ...part));
          return (
            <div key={part.join()} className="outcome">
              <Tool label={`Remove ${spec.noun} ${i + 1}`} onClick={() => remove(part)}>
                ×
              </Tool>
              {text && <p className="code">{text}</p>}
              <StrayKeys path={part} isKnown={among(spec.keys.map(({ name }) => name))} />
              {!text &&
                spec.keys.map((key) => (
                  <KeyField
                    key={key.name}
                    {...key}
                    path={part}
                    label={`${spec.noun} ${i + 1} ${key.name}`}
                  />
                ))}
            </div>
          );
        })}
        <TextInput
          label={`Add to ${spec.name}`}
          placeholder={spec.prompt}
          className="code"
          value=""
          stays
          onCommit={add}
        />
      </div>
    </Field>
  );
}
