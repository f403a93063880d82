import { ANY, type Arrow, describeTransition, stateNames } from "../model/machine";
import { kindOf, sentenceOf } from "../model/node";
import { definitionPath, PARTS, type Place } from "../model/place";
import { renameState } from "../model/rename-behavior";
import { variablesOf } from "../model/variables";
import { problemsUnder, useProblemsUnder } from "../store/analysis";
import { descend, select, useFile, useStore } from "../store/store";
import { Field, Problems } from "../ui/fields";
import { KeyField } from "../ui/KeyField";
import { Panel, Tool } from "../ui/Panel";
import { among, StrayKeys } from "../ui/StrayKeys";
import { TextInput } from "../ui/TextInput";
import * as y from "../yaml/value";
import { apply } from "./apply";
import { applyRename } from "./rename";
import type { Surface } from "./surface";

export function StateInspector({ place, name }: { place: Place; name: string }) {
  const file = useFile();
  const kinds = useStore((state) => state.kinds);
  const problems = useStore((state) => state.problems);
  const path = [...definitionPath(place), "states", name];
  const rename = (to: string) => {
    const done = applyRename((now) => renameState(now, kinds, place, name, to));
    if (done) select([to]);
    return done;
  };
  return (
    <Panel title="State" grow>
      <Field
        name="name"
        problems={problemsUnder(problems, path).filter((it) => it.path.length === path.length)}
      >
        <TextInput label="name" className="code" value={name} onCommit={rename} />
      </Field>
      <StrayKeys path={path} isKnown={among([...PARTS, "final", "note", "editor"])} />
      {PARTS.map((key) => {
        const node = y.get(file, ...path, key) ?? y.nothing;
        const kind = kindOf(node, kinds);
        return (
          <Field key={key} name={key} problems={problemsUnder(problems, [...path, key])}>
            <button
              type="button"
              className="item boxed"
              aria-label={`Open ${key}`}
              onClick={() => descend({ ...place, part: { state: name, key } })}
            >
              <b>{kind.name}</b>{" "}
              <span>{kind.name ? sentenceOf(node, kind) : "Nothing yet. Open…"}</span>
            </button>
          </Field>
        );
      })}
      <KeyField
        path={path}
        name="final"
        input="flag"
        note="The machine ends with this state's result."
      />
      <KeyField path={path} name="note" input="prose" />
    </Panel>
  );
}

export function TransitionInspector(props: {
  place: Place;
  arrow: Arrow;
  reorder: Surface["reorder"];
}) {
  const { place, arrow, reorder } = props;
  const file = useFile();
  const path = [...definitionPath(place), "transitions", arrow.index];
  const problems = useProblemsUnder(path).filter((it) => it.path.length === path.length);
  const channels = variablesOf(file).flatMap((it) => (it.channel ? [it.name] : []));
  const tools = (
    <>
      <Tool label="Try earlier" onClick={() => apply((now) => reorder(now, arrow.id, -1))}>
        ↑
      </Tool>
      <Tool label="Try later" onClick={() => apply((now) => reorder(now, arrow.id, 1))}>
        ↓
      </Tool>
    </>
  );
  return (
    <Panel title={`Transition ${arrow.index + 1}`} tools={tools} grow>
      <p className="sentence">
        From {arrow.from === ANY ? "any state" : arrow.from} to {arrow.to},{" "}
        {describeTransition(arrow.transition)}
      </p>
      <p className="hint">Of the transitions that apply, the first is taken.</p>
      <Problems problems={problems} />
      <StrayKeys path={path} isKnown={among(["from", "to", "after", "on", "when", "note"])} />
      <KeyField path={path} name="from" input="list" note="Without any, it leaves every state." />
      <KeyField path={path} name="to" input={stateNames(y.get(file, ...definitionPath(place)))} />
      <KeyField
        path={path}
        name="after"
        input={["success", "failure", "either"]}
        otherwise="at any time"
      />
      <KeyField path={path} name="on" input={channels} otherwise="no message" />
      <KeyField path={path} name="when" input="list" />
      <KeyField path={path} name="note" input="prose" />
    </Panel>
  );
}
