import { keyPath, withKey } from "../model/short-form";
import { problemsUnder } from "../store/analysis";
import { edit } from "../store/history";
import { useFile, useStore } from "../store/store";
import * as y from "../yaml/value";
import { Field, ListInput, optional, Select, Switch } from "./fields";
import { TextInput } from "./TextInput";

export interface KeySpec {
  name: string;
  input?: "line" | "prose" | "list" | "flag" | readonly string[];
  /** What it means if the key is left out. */
  otherwise?: string;
  note?: string;
  /** For the input, where the name alone would not tell it from others. */
  label?: string;
  /** The key for which a lone value stands, in place of the map. */
  short?: string;
}

/** Edits one key of the map at the path, and shows the problems that are there. */
export function KeyField(props: KeySpec & { path: y.Path }) {
  const { path, name, input = "line", otherwise, note, label = name, short } = props;
  const file = useFile();
  const here = keyPath(file, path, name, short);
  const entry = y.entryAt(file, here);
  const value = entry?.value;
  const problems = problemsUnder(
    useStore((state) => state.problems),
    here,
  );
  const write = (next: y.Value | undefined) => edit((now) => withKey(now, path, name, next, short));
  const onByDefault = otherwise === "true";
  const text = { label, value: y.show(value), onCommit: (it: string) => write(optional(it)) };
  return (
    <Field name={name} type={entry?.inherited && "inherited"} note={note} problems={problems}>
      {input === "line" && <TextInput {...text} className="code" placeholder={otherwise} />}
      {input === "prose" && <TextInput {...text} multiline placeholder={otherwise} />}
      {input === "list" && <ListInput label={label} value={value} onCommit={write} />}
      {input === "flag" && (
        <Switch
          label={label}
          on={y.isEmpty(value) ? onByDefault : y.isTrue(value)}
          onCommit={(on) => write(on === onByDefault ? undefined : y.scalar(`${on}`))}
        />
      )}
      {typeof input !== "string" && <Select {...text} options={input} none={otherwise} />}
    </Field>
  );
}
