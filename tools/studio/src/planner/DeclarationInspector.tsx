import { sameName } from "../model/expression";
import { problemsUnder } from "../store/analysis";
import { useFile, useStore } from "../store/store";
import { Problems } from "../ui/fields";
import { KeyField } from "../ui/KeyField";
import { Panel, Tool } from "../ui/Panel";
import * as y from "../yaml/value";
import { declarationPath } from "./declarations";
import { splitId } from "./domain-graph";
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
  ],
  facts: [],
} as const;

/** Edits an action or a goal in the file. */
export function DeclarationInspector({ id }: { id: string }) {
  const file = useFile();
  const problems = useStore((state) => state.problems);
  const origins = useStore((state) => state.origins);
  const [sort, name] = splitId(id);
  const path = declarationPath(file, id, origins);
  if (!sort || !path) return null;
  const fields = FIELDS[sort];
  const others = problemsUnder(problems, path).filter(
    (it) => !fields.some((field) => field.name === it.path[2]),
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
      {sort === "facts" && <p className="code">{y.show(y.get(file, ...path))}</p>}
      <Problems problems={others} />
      {fields.map((field) => (
        <KeyField key={field.name} path={path} {...field} />
      ))}
    </Panel>
  );
}
