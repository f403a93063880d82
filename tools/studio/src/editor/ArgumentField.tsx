import type { Derived, Fact, Parameter, Variable } from "../api/types";
import { argumentText, typedArgument } from "../model/node";
import { definitionPath, definitionsOf, type Place } from "../model/place";
import { parametersOf, serves } from "../model/variables";
import { type Problem, useFile, useStore } from "../store/store";
import { Field, ListInput, optional, Select, Switch } from "../ui/fields";
import { TextInput } from "../ui/TextInput";
import * as y from "../yaml/value";
import { pointText } from "./Declarations";

interface Props {
  place: Place;
  parameter: Parameter;
  /** The parameter's name if the node is built in, since some then name special things. */
  meaning: string;
  value: y.Value | undefined;
  problems: Problem[];
  onCommit: (value: y.Value | undefined) => unknown;
}

const EXAMPLES: Record<string, string> = {
  point: "(x, y, z)",
  target: "(x, y, z)",
  entity: "none",
};

function asVariable({ name, type }: Fact | Derived): Variable {
  return { name, type: type === "number" ? "real" : type, channel: false };
}

/** The names to which the parameter can be bound. */
function useBindings({ place, parameter, meaning }: Props): string[] {
  const file = useFile();
  const domain = useStore((state) => state.domain);
  const own = parametersOf(y.get(file, ...definitionPath(place))).map((it) => ({
    ...it,
    channel: false,
  }));
  const facts = (domain?.facts ?? []).map(asVariable);
  const writes = parameter.accepts === "variable";
  const reachable = [
    ...own,
    ...(parameter.accepts === "constant" ? [] : (domain?.variables ?? [])),
    ...(parameter.accepts === "anything" || meaning === "variable" ? facts : []),
    ...(parameter.accepts === "anything" ? (domain?.derived ?? []).map(asVariable) : []),
  ];
  const fits = (it: Variable) => {
    if (meaning === "channel") return it.channel;
    return (
      serves(it.type, parameter.type) &&
      !(meaning === "variable" && it.channel) &&
      (!writes || meaning !== "" || it.type === parameter.type)
    );
  };
  return reachable.filter(fits).map(({ name }) => name);
}

/** Edits one argument by its type, or binds it to a variable. */
export function ArgumentField(props: Props) {
  const { place, parameter, meaning, value, problems, onCommit } = props;
  const { name, type, accepts } = parameter;
  const file = useFile();
  const goals = useStore((state) => state.domain?.goals) ?? [];
  const bindings = useBindings(props);
  const text = argumentText(value, parameter);
  const input = {
    label: name || "argument",
    value: text,
    onCommit: (it: string) => onCommit(optional(it)),
  };
  const bound = value?.kind === "scalar" && bindings.includes(text);

  const trees = definitionsOf(file).flatMap((it) => (it.name === place.name ? [] : [it.name]));
  const choices = { goal: goals.map((it) => it.name), tree: [...trees, ...bindings] }[meaning];
  const options = accepts === "variable" ? bindings : choices;

  const control = () => {
    if (options) return <Select {...input} options={options} none="choose…" />;
    // Conditions that are written as a list stay one, with their comments.
    if (type === "flag" && value?.kind === "list") {
      return <ListInput label={input.label} value={value} onCommit={onCommit} />;
    }
    if (type.startsWith("list") && !bound) {
      return <ListInput label={input.label} value={value} show={pointText} onCommit={onCommit} />;
    }
    const placeholder = parameter.default ?? EXAMPLES[type] ?? "required";
    const line = (
      <TextInput
        {...input}
        className={bound ? "code bound" : "code"}
        placeholder={placeholder}
        onCommit={(it) => onCommit(typedArgument(it, value, parameter, meaning === "value"))}
      />
    );
    const constant = /^(|true|false|yes|no|on|off)$/i.test(text);
    if (type !== "flag" || !constant || meaning === "condition") return line;
    const on = y.isTrue(value ?? y.scalar(parameter.default ?? ""));
    return (
      <>
        <Switch
          label={`Toggle ${name}`}
          on={on}
          onCommit={(next) => input.onCommit(String(next))}
        />
        {accepts !== "constant" && line}
      </>
    );
  };
  return (
    <Field
      name={input.label}
      type={type === "any" ? "" : type}
      note={parameter.note}
      problems={problems}
    >
      {control()}
      {!options && bindings.length > 0 && (
        <Select
          {...input}
          label={`Bind ${name}`}
          className="bind"
          value=""
          options={bindings}
          none={bound ? "bound" : "bind"}
        />
      )}
    </Field>
  );
}
