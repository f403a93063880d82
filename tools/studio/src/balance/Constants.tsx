import { useState } from "react";
import { edit } from "../store/history";
import { type State, useStore } from "../store/store";
import { matches, Search } from "../ui/fields";
import { Panel, Tool } from "../ui/Panel";
import { TextInput } from "../ui/TextInput";
import * as y from "../yaml/value";
import { tryConstant, useBalance } from "./plays";
import { sliderScale } from "./scales";

type Constant = State["constants"][number];

const FEW = 10;
const MAX_ROWS = 200;

/** Writes the values that are being tried into the file. */
function keep(constants: readonly Constant[]): void {
  const { tried } = useBalance.getState();
  const kept = constants.filter(({ name }) => tried.has(name));
  const write = (file: y.Value, { name, path }: Constant) =>
    y.set(file, path, y.scalar(tried.get(name) ?? ""));
  if (!edit((file) => kept.reduce(write, file))) return;
  useBalance.setState({
    tried: new Map([...tried].filter(([name]) => !kept.some((it) => it.name === name))),
  });
}

function Slider({ constant, isCurrent }: { constant: Constant; isCurrent: boolean }) {
  const { name, value: own } = constant;
  const tried = useBalance((state) => state.tried.get(name));
  const scale = sliderScale(own);
  const set = (text: string) => tryConstant(name, text === "" || text === own ? undefined : text);
  return (
    <div className={tried === undefined ? "constant" : "constant changed"}>
      <div className="row">
        <span className="code clipped" title={name}>
          {name}
        </span>
        <TextInput
          label={name}
          className="code"
          value={tried ?? own}
          unsaved={false}
          stays
          onCommit={set}
        />
      </div>
      <div className="row">
        {scale && (
          <input
            type="range"
            aria-label={`Slide ${name}`}
            min={-1}
            max={1}
            step={0.01}
            value={scale.place(tried ?? own)}
            onChange={(event) => set(scale.text(event.target.valueAsNumber))}
          />
        )}
        <Tool
          label={`Keep ${name}`}
          disabled={tried === undefined || !isCurrent}
          onClick={() => keep([constant])}
        >
          keep
        </Tool>
        <Tool
          label={`Back to ${own} for ${name}`}
          disabled={tried === undefined}
          onClick={() => set(own)}
        >
          ↺
        </Tool>
      </div>
    </div>
  );
}

export function Constants() {
  const constants = useStore((state) => state.constants);
  // Their places are those of the text that was checked.
  const isCurrent = useStore((state) => state.checkedText === state.document.text);
  const hasTried = useBalance((state) => state.tried.size > 0);
  const [search, setSearch] = useState("");
  const found = constants.filter(({ name }) => matches(name, search));
  const tools = (
    <Tool label="Keep all" disabled={!hasTried || !isCurrent} onClick={() => keep(constants)}>
      keep all
    </Tool>
  );
  return (
    <Panel title="Constants" tools={tools} grow>
      {(constants.length > FEW || search) && (
        <Search label="Find a constant" value={search} onChange={setSearch} />
      )}
      {found.slice(0, MAX_ROWS).map((it) => (
        <Slider key={it.name} constant={it} isCurrent={isCurrent} />
      ))}
      {found.length > MAX_ROWS && <p className="hint">and {found.length - MAX_ROWS} more</p>}
      <p className="hint">
        A number within an expression gets a slider once it is a derived value of its own.
      </p>
    </Panel>
  );
}
