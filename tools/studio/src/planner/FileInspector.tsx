import { freshName } from "../model/names";
import { SECTIONS } from "../model/place";
import { VARIABLE_SECTIONS } from "../model/variables";
import { useProblemsUnder } from "../store/analysis";
import { edit } from "../store/history";
import { useFile } from "../store/store";
import { Problems } from "../ui/fields";
import { KeyField } from "../ui/KeyField";
import { Panel, Tool } from "../ui/Panel";
import { among, StrayKeys } from "../ui/StrayKeys";
import { TextInput } from "../ui/TextInput";
import * as y from "../yaml/value";
import { CloseTool } from "./DeclarationInspector";
import { AWAY_KEYS, FILE_KEYS, SORTS } from "./keys";

const MAPS = [...Object.keys(SORTS), ...SECTIONS, ...VARIABLE_SECTIONS, "away", "renames"];

const isKnown = ({ key, value }: y.Entry) =>
  FILE_KEYS.some(({ name }) => name === key) || (MAPS.includes(key) && value.kind === "map");

function Rename({ from, to }: { from: string; to: string }) {
  const path = ["renames", from];
  const write = (value?: y.Value) => edit((file) => y.prune(y.set(file, path, value), ["renames"]));
  return (
    <div className="field">
      <div className="row">
        <TextInput
          label={`Former name ${from}`}
          className="code"
          value={from}
          onCommit={(name) => edit((file) => y.renameKey(file, ["renames"], from, name))}
        />
        →
        <TextInput
          label={`Present name of ${from}`}
          className="code"
          value={to}
          onCommit={(name) => write(y.scalar(name))}
        />
        <Tool label={`Remove the rename of ${from}`} onClick={() => write()}>
          ×
        </Tool>
      </div>
      <Problems problems={useProblemsUnder(path)} />
    </div>
  );
}

/** The keys that belong to no declaration. */
export function FileInspector() {
  const root = useFile();
  const renames = y.pairsOf(y.get(root, "renames"));
  const name = freshName(
    "former",
    renames.map(({ key }) => key),
  );
  const addRename = (
    <Tool
      label="New rename"
      onClick={() => edit((file) => y.set(file, ["renames", name], y.scalar("present")))}
    >
      +
    </Tool>
  );
  const unplaced = useProblemsUnder([]).filter(
    ({ path }) =>
      path.length === 0 ||
      (path.length === 1 && y.get(root, ...path)?.kind === "map" && MAPS.includes(String(path[0]))),
  );
  return (
    <aside className="inspector">
      <Panel title="The file" tools={<CloseTool />}>
        <Problems problems={unplaced} />
        <StrayKeys path={[]} isKnown={isKnown} />
        {FILE_KEYS.map((key) => (
          <KeyField key={key.name} {...key} path={[]} />
        ))}
      </Panel>
      <Panel title="Time away">
        <StrayKeys path={["away"]} isKnown={among(AWAY_KEYS.map((key) => key.name))} />
        {AWAY_KEYS.map((key) => (
          <KeyField key={key.name} {...key} path={["away"]} label={`away ${key.name}`} />
        ))}
      </Panel>
      <Panel title="Renames" tools={addRename}>
        <p className="hint">
          Old saves find a fact, an option, an action or a goal under its new name.
        </p>
        {renames.map(({ key, value }) => (
          <Rename key={key} from={key} to={y.show(value)} />
        ))}
      </Panel>
    </aside>
  );
}
