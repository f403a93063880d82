import { useState } from "react";
import { freshName } from "../model/names";
import { definitionPath, definitionsOf, type Section } from "../model/place";
import { problemsUnder } from "../store/analysis";
import { edit } from "../store/history";
import { open, useFile, useStore } from "../store/store";
import { matches, Search } from "../ui/fields";
import { Panel, Tool } from "../ui/Panel";
import * as y from "../yaml/value";

const FEW = 8;

export function addDefinition(section: Section): void {
  const taken = definitionsOf(useStore.getState().document.root).map(({ name }) => name);
  const name = freshName(section === "trees" ? "tree" : "machine", taken);
  const key = section === "trees" ? ["root"] : ["states", "idle"];
  if (edit((file) => y.set(file, [section, name, ...key], y.nothing))) open({ section, name });
}

export function LibraryPanel() {
  const file = useFile();
  const current = useStore((state) => state.place?.name);
  const problems = useStore((state) => state.problems);
  const [search, setSearch] = useState("");
  const places = definitionsOf(file);
  const tools = (
    <>
      <Tool label="New tree" onClick={() => addDefinition("trees")}>
        + tree
      </Tool>
      <Tool label="New machine" onClick={() => addDefinition("machines")}>
        + machine
      </Tool>
    </>
  );
  return (
    <Panel title="Library" tools={tools}>
      {(places.length > FEW || search) && (
        <Search label="Find a tree" value={search} onChange={setSearch} />
      )}
      {places
        .filter(({ name }) => matches(name, search))
        .map((place) => (
          <button
            type="button"
            key={`${place.section}/${place.name}`}
            className={`item dotted ${place.section === "trees" ? "composite" : "state"}`}
            aria-label={place.name}
            aria-current={place.name === current}
            title={y.textOf(y.get(file, ...definitionPath(place), "note"))}
            onClick={() => open(place)}
          >
            <b className={problemsUnder(problems, definitionPath(place))[0]?.severity}>
              {place.name}
            </b>
            <span>{place.section.slice(0, -1)}</span>
          </button>
        ))}
    </Panel>
  );
}
