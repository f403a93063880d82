import { freshName } from "../model/names";
import { argumentText } from "../model/node";
import { declaredType, declaredValue, redeclared, retyped, TYPES } from "../model/variables";
import { problemsUnder } from "../store/analysis";
import { edit } from "../store/history";
import { useFile, useStore } from "../store/store";
import { ListInput, optional, Problems, Select, Switch } from "../ui/fields";
import { Panel, Tool } from "../ui/Panel";
import { among, StrayKeys } from "../ui/StrayKeys";
import { TextInput } from "../ui/TextInput";
import * as y from "../yaml/value";
import { applyRename } from "./rename";

interface Props {
  title: string;
  noun: string;
  /** Of the map that has them. */
  path: y.Path;
  /** Under which a declaration has its value, if it has one. */
  valueKey?: string;
  taken: readonly string[];
  rename: (file: y.Value, from: string, to: string) => y.Value;
}

const POINT = { name: "", type: "point", accepts: "constant", note: "" } as const;
export const pointText = (value: y.Value | undefined) => argumentText(value, POINT);

function Declaration({ entry, path, valueKey, rename }: Props & { entry: y.Entry }) {
  const { key: name, value: declaration } = entry;
  const problems = problemsUnder(
    useStore((state) => state.problems),
    [...path, name],
  );
  const key = valueKey ?? "start";
  const type = declaredType(declaration, key);
  const value = declaredValue(declaration, key);
  const write = (next?: y.Value) =>
    edit((file) => y.prune(y.set(file, [...path, name], next), path));
  const setValue = (next?: y.Value) => write(redeclared(declaration, key, type, next));
  const label = `${valueKey} of ${name}`;
  const isList = type.startsWith("list");
  return (
    <div className="declaration">
      <div className="row">
        <TextInput
          label={`Name of ${name}`}
          className="code name"
          value={name}
          onCommit={(to) => applyRename((file) => rename(file, name, to))}
        />
        <Tool label={`Remove ${name}`} onClick={() => write()}>
          ×
        </Tool>
      </div>
      <div className="row">
        <Select
          label={`Type of ${name}`}
          value={type}
          options={TYPES}
          onCommit={(next) => write(retyped(declaration, key, next))}
        />
        {valueKey && type === "flag" && (
          <Switch
            label={label}
            on={y.isTrue(value)}
            onCommit={(on) => setValue(y.scalar(String(on)))}
          />
        )}
        {valueKey && type !== "flag" && !isList && (
          <TextInput
            label={label}
            className="code"
            placeholder={valueKey}
            value={pointText(value)}
            onCommit={(text) => setValue(optional(text))}
          />
        )}
      </div>
      {valueKey && isList && (
        <ListInput label={label} value={value} show={pointText} onCommit={setValue} />
      )}
      <StrayKeys path={[...path, name]} isKnown={among(["type", key])} />
      <Problems
        problems={problems.filter((it) =>
          [undefined, "type", key].includes(it.path[path.length + 1] as string),
        )}
      />
    </div>
  );
}

/** Variables, channels or parameters, each with a name, a type and perhaps a value. */
export function Declarations(props: Props) {
  const { title, noun, path, taken } = props;
  // They are told apart by their places, so that a rename leaves the focus where it is.
  const rows = y.pairsOf(y.get(useFile(), ...path)).map((entry, index) => ({ entry, index }));
  const add = () =>
    edit((file) => y.set(file, [...path, freshName(noun, taken)], y.scalar("flag")));
  const tools = (
    <Tool label={`New ${noun}`} onClick={add}>
      {`+ ${noun}`}
    </Tool>
  );
  return (
    <Panel title={title} tools={tools}>
      {rows.map(({ entry, index }) => (
        <Declaration key={index} {...props} entry={entry} />
      ))}
    </Panel>
  );
}
