import { useEffect, useRef } from "react";
import { applyRename } from "../editor/rename";
import { sameName } from "../model/expression";
import { renameDeclaration } from "../model/rename-declaration";
import { useProblemsUnder } from "../store/analysis";
import { edit } from "../store/history";
import { announce, useFile, useStore } from "../store/store";
import { Field } from "../ui/fields";
import { KeyField } from "../ui/KeyField";
import { Panel, Tool } from "../ui/Panel";
import { among, StrayKeys } from "../ui/StrayKeys";
import { TextInput } from "../ui/TextInput";
import * as y from "../yaml/value";
import {
  addDeclaration,
  declarationPath,
  declaredNames,
  idAt,
  renameContext,
  splitId,
} from "./declarations";
import { type Key, type Sort, type SortSpec, specOf } from "./keys";
import { PartsField } from "./PartsField";
import { ResetField } from "./ResetField";
import { RowsField } from "./RowsField";
import { useExplorer } from "./what-if";

const select = (selected?: string) => useExplorer.setState({ selected });

export const CloseTool = () => (
  <Tool label="Close" onClick={() => select()}>
    ×
  </Tool>
);

function keysOf(file: y.Value, body: y.Value | undefined, spec: SortSpec): Key[] {
  const start = y.textOf(y.get(body, "start") ?? body);
  const applies = {
    numbers: !/^(true|false|yes|no|on|off)$/i.test(start) && y.isEmpty(y.get(body, "one_of")),
    objects: !y.isEmpty(y.get(file, "kinds")),
    templates: !y.isEmpty(y.get(body, "for")),
  };
  return spec.keys
    .filter(({ name, only }) => !only || applies[only] || y.get(body, name))
    .map((key) => {
      // A template's may be a column.
      const input = key.among && !applies.templates ? declaredNames(file, key.among) : key.input;
      return { ...key, input, short: spec.short };
    });
}

function rename(path: y.Path, to: string): boolean {
  const renames = () => y.get(useStore.getState().document.root, "renames");
  const before = y.pairsOf(renames()).length;
  if (!applyRename((file) => renameDeclaration(file, renameContext(), path, to))) return false;
  select(idAt([...path.slice(0, -1), to]));
  if (y.pairsOf(renames()).length > before)
    announce("Old saves will find it under its new name. The file's renames say so.");
  return true;
}

function KindFacts({ kind }: { kind: string }) {
  const facts = y.pairsOf(y.get(useFile(), "kinds", kind));
  return (
    <Field name="facts" note="Each object of this kind has them.">
      <div className="list-input">
        {facts.map(({ key, value }) => (
          <button
            type="button"
            key={key}
            className="item boxed"
            onClick={() => select(idAt(["kinds", kind, key]))}
          >
            <b>{key}</b> <span>{y.show(value)}</span>
          </button>
        ))}
        <button type="button" onClick={() => addDeclaration("facts", kind)}>
          Add a fact
        </button>
      </div>
    </Field>
  );
}

function Fields({ sort, path }: { sort: Sort; path: string[] }) {
  const file = useFile();
  const spec = specOf(sort);
  const body = y.get(file, ...path);
  const key = path.at(-1) ?? "";
  // All that is wrong with a lone value shows at its field.
  const isLone = spec.short !== undefined && body?.kind === "scalar";
  const problems = useProblemsUnder(path).filter(
    (it) => !isLone && typeof it.path[path.length] !== "string",
  );
  const known = [...spec.keys.map(({ name }) => name), spec.parts?.name ?? ""];
  if (spec.templates) known.push("for");
  if (sort === "actions") known.push("reset");
  const hasRows = !y.isEmpty(y.get(body, "for"));
  const rows = spec.templates && path.length === 2 && <RowsField path={path} short={spec.short} />;
  return (
    <>
      <Field name="name" problems={problems}>
        <TextInput label="name" className="code" value={key} onCommit={(to) => rename(path, to)} />
      </Field>
      {sort === "kinds" ? (
        <KindFacts kind={key} />
      ) : (
        <StrayKeys path={path} isKnown={among(known)} />
      )}
      {hasRows && rows}
      {keysOf(file, body, spec).map((it) => (
        <KeyField key={it.name} {...it} path={path} />
      ))}
      {spec.parts && <PartsField owner={path} spec={spec.parts} />}
      {sort === "actions" && <ResetField action={path} />}
      {!hasRows && rows}
    </>
  );
}

/** Edits a declaration in the file. */
export function DeclarationInspector({ id }: { id: string }) {
  const file = useFile();
  const origins = useStore((state) => state.origins);
  const isNaming = useExplorer((state) => state.isNaming);
  const element = useRef<HTMLElement>(null);
  useEffect(() => {
    if (!isNaming) return;
    element.current?.querySelector("input")?.select();
    useExplorer.setState({ isNaming: false });
  }, [isNaming]);

  const [sort, name] = splitId(id);
  const found = declarationPath(file, id, origins);
  // An edit of a template's rows or columns may change every name that it had.
  const last = useRef<{ id: string; index: number }>(undefined);
  const siblings = sort ? y.pairsOf(y.get(file, sort)) : [];
  const stayed =
    last.current?.id === id &&
    siblings[last.current.index]?.key.includes("$") &&
    siblings[last.current.index];
  const path = found ?? (sort && stayed ? [sort, stayed.key] : undefined);
  if (!sort || !path) return null;
  last.current = { id, index: siblings.findIndex(({ key }) => key === path[1]) };

  const remove = () =>
    edit((now) => y.prune(y.set(now, path, undefined), path.slice(0, 1))) && select();
  const tools = (
    <>
      <Tool label={`Delete ${path.at(-1)}`} onClick={remove}>
        delete
      </Tool>
      <CloseTool />
    </>
  );
  return (
    <aside ref={element} className="inspector" key={last.current.index + sort}>
      <Panel title={name} tools={tools}>
        {path.length === 2 && !sameName(path[1] ?? "", name) && (
          <p className="hint">From the template {path[1]}. Edits apply to all its rows.</p>
        )}
        <Fields sort={sort} path={path} />
      </Panel>
    </aside>
  );
}
