import { sameName } from "../model/expression";
import { problemsUnder } from "../store/analysis";
import { useFile, useStore } from "../store/store";
import { Problems } from "../ui/fields";
import { KeyField } from "../ui/KeyField";
import { Panel, Tool } from "../ui/Panel";
import * as y from "../yaml/value";
import { OutcomesField, ResetField } from "./ActionParts";
import { declarationPath } from "./declarations";
import { type Sort, splitId } from "./domain-graph";
import { useExplorer } from "./what-if";

const FIELDS = {
  actions: [
    { name: "cost", otherwise: "1" },
    { name: "needs", input: "list" },
    { name: "keep_while", input: "list" },
    { name: "effects", input: "list" },
    { name: "duration", otherwise: "0" },
    { name: "committed", input: "flag" },
    { name: "offline", input: "flag", otherwise: "true" },
    { name: "refills", input: "flag" },
  ],
  goals: [
    { name: "priority", otherwise: "0" },
    { name: "wants", input: "list" },
    { name: "when", input: "list" },
    { name: "keep_while", input: "list" },
    { name: "once", input: "flag" },
    { name: "minimize", input: ["cost", "time"], otherwise: "cost" },
    { name: "maximize", otherwise: "nothing" },
  ],
  facts: [
    { name: "type", input: ["whole", "real", "big"], otherwise: "as its start", short: "start" },
    { name: "rate", otherwise: "none", short: "start" },
    { name: "cap", otherwise: "none", short: "start" },
  ],
  derived: [{ name: "is", short: "is" }, { name: "sum" }, { name: "product" }],
} as const;
const ACTION_PARTS = ["outcomes", "reset"];

type FieldSpec = (typeof FIELDS)[Sort][number];

/** Only a number has a rate and a cap, and a derived value has just one of its keys. */
function fieldsOf(sort: Sort, body: y.Value | undefined, isNumber: boolean): readonly FieldSpec[] {
  if (sort === "facts" && !isNumber) return [];
  if (sort !== "derived") return FIELDS[sort];
  const given = FIELDS.derived.filter(({ name }) => y.get(body, name));
  return given.length > 0 ? given : body?.kind === "map" ? FIELDS.derived : [FIELDS.derived[0]];
}

/** Edits a declaration in the file. */
export function DeclarationInspector({ id }: { id: string }) {
  const file = useFile();
  const problems = useStore((state) => state.problems);
  const origins = useStore((state) => state.origins);
  const facts = useStore((state) => state.domain?.facts);
  const [sort, name] = splitId(id);
  const path = declarationPath(file, id, origins);
  if (!sort || !path) return null;
  const body = y.get(file, ...path);
  const isNumber = facts?.find((it) => it.name === name)?.type === "number";
  const fields = fieldsOf(sort, body, isNumber);
  const keys = [...fields.map((it) => it.name), ...(sort === "actions" ? ACTION_PARTS : [])];
  // All that is wrong with a lone expression shows at its field.
  const isLone = sort === "derived" && body?.kind === "scalar";
  const others = problemsUnder(problems, path).filter(
    (it) => !isLone && !keys.includes(String(it.path[2])),
  );
  const close = (
    <Tool label="Close" onClick={() => useExplorer.setState({ selected: undefined })}>
      ×
    </Tool>
  );
  return (
    <Panel title={name} tools={close}>
      {!sameName(path[1], name) && (
        <p className="hint">From the template {path[1]}. Edits apply to all its rows.</p>
      )}
      {sort === "facts" && <p className="code">{y.show(body)}</p>}
      <Problems problems={others} />
      {fields.map((field) => (
        <KeyField key={field.name} path={path} {...field} />
      ))}
      {sort === "actions" && <OutcomesField action={path} />}
      {sort === "actions" && <ResetField action={path} />}
    </Panel>
  );
}
