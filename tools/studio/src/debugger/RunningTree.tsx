import { useMemo, useState } from "react";
import { Canvas } from "../canvas/Canvas";
import { machineGraph } from "../canvas/machine-graph";
import { edgeId, treeGraph } from "../canvas/tree-graph";
import { readForest } from "../model/forest";
import { isMachine, placeName } from "../model/place";
import { useStore } from "../store/store";
import { Empty } from "../ui/Panel";
import type { Moment } from "./panels";
import { placeOf, runningIds } from "./running";

const NONE: string[] = [];

/** A tree or a machine as the trace has it, with the running nodes lit. */
export function RunningTree({ story, time }: Moment) {
  const kinds = useStore((state) => state.kinds);
  const [picked, setPicked] = useState<string>();
  const { library } = story;
  const paths = story.running.at(time) ?? NONE;
  const active = paths.flatMap((path) => placeOf(library, path) ?? []).map(placeName);
  const outermost = story.running.values.find((all) => all.length > 0)?.[0];
  const shown = picked ?? active[0] ?? outermost ?? "";

  const drawn = useMemo(() => {
    const place = placeOf(library, shown);
    if (!place) return undefined;
    const graph = isMachine(place)
      ? machineGraph(library, place)
      : treeGraph(library, place, readForest(library, place, kinds));
    return { place, graph };
  }, [library, shown, kinds]);
  const ids = useMemo(() => (drawn ? runningIds(drawn.place, paths) : []), [drawn, paths]);
  const marks = useMemo(
    () =>
      new Map(
        ids.flatMap(
          (id) =>
            [
              [id, "running"],
              [edgeId(id), "running"],
            ] as const,
        ),
      ),
    [ids],
  );

  if (!drawn) {
    return (
      <Empty title="Running nodes">
        <pre>{paths.join("\n")}</pre>
        <p>Give the recorder the library, and they are drawn.</p>
      </Empty>
    );
  }
  return (
    <div className="stage watching">
      <div className="toolbar">
        <nav className="choices">
          {[...new Set([...active, shown])].map((name) => (
            <button
              type="button"
              key={name}
              aria-current={name === shown}
              onClick={() => setPicked(name)}
            >
              {name.replaceAll("/", " · ")}
            </button>
          ))}
        </nav>
      </div>
      <Canvas graph={drawn.graph} subject={shown} marks={marks} focus={ids.at(-1)} />
    </div>
  );
}
