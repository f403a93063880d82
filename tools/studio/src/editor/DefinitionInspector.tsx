import { stateNames } from "../model/machine";
import { definitionPath, type Place } from "../model/place";
import { renameDefinition } from "../model/rename-behavior";
import { renameParameter, takenNames } from "../model/rename-variable";
import { parametersOf, variablesOf } from "../model/variables";
import { problemsUnder } from "../store/analysis";
import { edit } from "../store/history";
import { open, useFile, useStore } from "../store/store";
import { Field } from "../ui/fields";
import { KeyField } from "../ui/KeyField";
import { Panel, Tool } from "../ui/Panel";
import { StrayKeys } from "../ui/StrayKeys";
import { TextInput } from "../ui/TextInput";
import * as y from "../yaml/value";
import { Declarations } from "./Declarations";
import { applyRename, expandedNames } from "./rename";

const GESTURES = [
  ["Right-click", "Add a node or a note"],
  ["Drag a port", "Connect, or add a child"],
  ["Shift+drag", "Select several"],
  ["Double-click", "Fold a branch, or open a subtree or a state"],
  ["Delete", "Remove nodes and edges"],
  ["PgUp, PgDn", "Change the order"],
];

const hasField = ({ key, value }: y.Entry) =>
  ["note", "start", "variable", "editor"].includes(key) ||
  (["root", "states", "transitions", "parameters"].includes(key) &&
    (key === "root" || value.kind !== "scalar"));

/** Shown while nothing is selected. */
export function DefinitionInspector({ place }: { place: Place }) {
  const file = useFile();
  const kinds = useStore((state) => state.kinds);
  const expanded = expandedNames(useStore((state) => state.domain));
  const path = definitionPath(place);
  const definition = y.get(file, ...path);
  const problems = problemsUnder(
    useStore((state) => state.problems),
    path,
  );
  const isTree = place.section === "trees";
  const texts = variablesOf(file).filter((it) => it.type === "text" && !it.channel);

  const rename = (name: string) => {
    const done = applyRename((now) => renameDefinition(now, kinds, place, name));
    if (done) open({ ...place, name });
    return done;
  };
  const remove = () => edit((now) => y.prune(y.set(now, path, undefined), [place.section]));
  const tools = (
    <Tool label={`Delete ${place.name}`} onClick={remove}>
      delete
    </Tool>
  );
  return (
    <>
      <Panel title={isTree ? "Tree" : "Machine"} tools={tools}>
        <Field
          name="name"
          problems={problems.filter(
            (it) =>
              it.path.length === path.length ||
              (it.path.length === 3 &&
                it.path[2] === "root" &&
                y.isEmpty(y.get(definition, "root"))),
          )}
        >
          <TextInput label="name" className="code" value={place.name} onCommit={rename} />
        </Field>
        <StrayKeys path={path} isKnown={hasField} />
        <KeyField path={path} name="note" input="prose" otherwise="What it is for" />
        {!isTree && (
          <KeyField
            path={path}
            name="start"
            input={stateNames(definition)}
            otherwise="the first state"
          />
        )}
        {!isTree && (
          <KeyField
            path={path}
            name="variable"
            input={texts.map(({ name }) => name)}
            otherwise="none"
            note="Has the name of the state."
          />
        )}
      </Panel>
      <Declarations
        title="Parameters"
        noun="parameter"
        path={[...path, "parameters"]}
        valueKey="default"
        taken={[...takenNames(file, expanded), ...parametersOf(definition).map(({ name }) => name)]}
        rename={(now, from, to) => renameParameter(now, kinds, place, from, to, expanded)}
      />
      <Panel title="How to" grow>
        <dl className="gestures">
          {GESTURES.map(([gesture, effect]) => (
            <div key={gesture}>
              <dt>{gesture}</dt>
              <dd>{effect}</dd>
            </div>
          ))}
        </dl>
      </Panel>
    </>
  );
}
