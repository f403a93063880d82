import { lookOf } from "../canvas/tree-graph";
import { readForest, type TreeNode, writeForest } from "../model/forest";
import { changeNode } from "../model/forest-edits";
import {
  argument,
  argumentsOf,
  sentenceOf,
  withArgument,
  withField,
  withKind,
} from "../model/node";
import { parametersFor } from "../model/parameters";
import type { Place } from "../model/place";
import { problemsUnder } from "../store/analysis";
import { edit } from "../store/history";
import { descend, type Problem, select, useFile, useStore } from "../store/store";
import { Field, optional, Problems } from "../ui/fields";
import { Panel, Tool } from "../ui/Panel";
import { among, StrayKeys } from "../ui/StrayKeys";
import { TextInput } from "../ui/TextInput";
import * as y from "../yaml/value";
import { ArgumentField } from "./ArgumentField";
import { apply } from "./apply";
import type { Surface } from "./surface";

interface Props {
  place: Place;
  node: TreeNode;
  /** What it runs, if it is a subtree node. */
  subtree?: Place;
  reorder: Surface["reorder"];
}

function Children({ node, reorder }: Pick<Props, "node" | "reorder">) {
  const move = (id: string, by: -1 | 1) =>
    apply((file) => ({ ...reorder(file, id, by), select: undefined }));
  return (
    <Panel title="Children, in order">
      {node.children.map(({ id, kind, entry }, i) => (
        <div key={id} className="row">
          <button
            type="button"
            className={`item dotted ${lookOf(kind)}`}
            onClick={() => select([id])}
          >
            <b>{kind.name}</b> <span>{sentenceOf(entry.value, kind)}</span>
          </button>
          <Tool label={`Move child ${i + 1} up`} disabled={i === 0} onClick={() => move(id, -1)}>
            ↑
          </Tool>
          <Tool
            label={`Move child ${i + 1} down`}
            disabled={i === node.children.length - 1}
            onClick={() => move(id, 1)}
          >
            ↓
          </Tool>
        </div>
      ))}
    </Panel>
  );
}

export function NodeInspector({ place, node, subtree, reorder }: Props) {
  const file = useFile();
  const kinds = useStore((state) => state.kinds);
  const { kind, entry, path } = node;
  const change = (how: (value: y.Value) => y.Value) =>
    edit((now) => {
      return writeForest(
        now,
        place,
        changeNode(readForest(now, place, kinds), node.id, (it) => how(it.entry.value)),
      );
    });

  // An argument that no parameter takes is shown too, so that it can be mended.
  const known = parametersFor(file, place, entry.value, kind);
  const strays = argumentsOf(entry.value, kind).filter(
    ({ key }) => !known.some((it) => it.name === key),
  );
  const parameters = [
    ...known,
    ...strays.map(({ key, value }) => {
      return {
        name: key,
        type: value.kind === "list" ? "list" : "any",
        accepts: "anything" as const,
        note: "",
      };
    }),
  ];

  const problems = problemsUnder(
    useStore((state) => state.problems),
    path,
  ).filter((problem) => {
    const isStray = ![undefined, kind.name, "do", "note"].includes(
      problem.path[path.length] as string,
    );
    return !isStray && !node.children.some((child) => y.startsWith(problem.path, child.path));
  });
  const named = y.get(entry.value, kind.name)?.kind === "map";
  const given = argumentsOf(entry.value, kind);
  const parameterOf = (problem: Problem) =>
    named ? problem.path[path.length + 1] : kinds.has(kind.name) ? given.at(-1)?.key : undefined;

  return (
    <>
      <Panel
        title={kind.name}
        tools={<span className={`tag ${lookOf(kind)}`}>{kind.category}</span>}
      >
        <p className="sentence">{sentenceOf(entry.value, kind)}</p>
        {kind.note && <p className="hint">{kind.note}</p>}
        <Problems problems={problems.filter((it) => parameterOf(it) === undefined)} />
        {!kinds.has(kind.name) && (
          <Field name="kind" note="No node file describes it.">
            <TextInput
              label="kind"
              className="code"
              value={kind.name}
              onCommit={(name) => change((it) => withKind(it, name))}
            />
          </Field>
        )}
        <StrayKeys path={path} isKnown={among([kind.name, "do", "note"])} />
        {subtree && (
          <button type="button" onClick={() => descend(subtree)}>
            Open {subtree.name}
          </button>
        )}
        {parameters.map((parameter) => (
          <ArgumentField
            key={parameter.name}
            place={place}
            meaning={kind.builtIn ? parameter.name : ""}
            parameter={parameter}
            value={argument(entry.value, kind, parameter.name)}
            problems={problems.filter((it) => parameterOf(it) === parameter.name)}
            onCommit={(value) => change((it) => withArgument(it, kind, parameter.name, value))}
          />
        ))}
        <Field name="note">
          <TextInput
            label="note"
            multiline
            value={y.textOf(y.get(entry.value, "note"))}
            onCommit={(text) => change((it) => withField(it, "note", optional(text)))}
          />
        </Field>
      </Panel>
      {node.children.length > 1 && <Children node={node} reorder={reorder} />}
    </>
  );
}
