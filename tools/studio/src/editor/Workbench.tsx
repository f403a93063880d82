import { useEffect, useMemo, useRef, useState } from "react";
import type { Frame } from "../canvas/arrows";
import { Canvas, type Editing, type Spot } from "../canvas/Canvas";
import { ownerOf } from "../canvas/graph";
import { simulate } from "../debugger/traces";
import { readForest } from "../model/forest";
import type { Point } from "../model/node";
import { isMachine, type Place, placeAt, placeName } from "../model/place";
import { edit } from "../store/history";
import { descend, open, select, useFile, useStore } from "../store/store";
import { useKeys } from "../ui/keys";
import { AddMenu } from "./AddMenu";
import { apply } from "./apply";
import { copy, paste } from "./clipboard";
import { DefinitionInspector } from "./DefinitionInspector";
import { initialFolds, useFolds } from "./folds";
import { machineSurface } from "./machine-surface";
import { treeSurface } from "./tree-surface";
import { withNotes } from "./with-notes";

/** An edge that could not be drawn. It is marked until the next click. */
interface Refusal {
  ends: string[];
  cause: string;
  screen: Point;
}

function Trail({ place }: { place: Place }) {
  const trail = useStore((state) => state.trail);
  const steps = [...trail, place].map((it, depth) => ({ it, depth }));
  return (
    <nav className="trail" aria-label="Trail">
      {steps.map(({ it, depth }) => (
        <button type="button" key={depth} onClick={() => open(it, trail.slice(0, depth))}>
          {it.part ? `${it.part.state} · ${it.part.key}` : it.name}
        </button>
      ))}
    </nav>
  );
}

/** The canvas of one tree or machine, and the inspector of what is selected on it. */
export function Workbench({ place }: { place: Place }) {
  const file = useFile();
  const kinds = useStore((state) => state.kinds);
  const problems = useStore((state) => state.problems);
  const selection = useStore((state) => state.selection);
  const sought = useStore((state) => state.sought);
  const [spot, setSpot] = useState<Spot>();
  const [refusal, setRefusal] = useState<Refusal>();
  const view = useRef<() => Frame>(null);
  const [arrangements, setArrangements] = useState(0);
  const [folds, toggleFold] = useFolds(() => initialFolds(readForest(file, place, kinds)));

  const surface = useMemo(() => {
    const bare = isMachine(place)
      ? machineSurface(file, place)
      : treeSurface(file, place, kinds, folds);
    return withNotes(bare, file, place);
  }, [file, place, kinds, folds]);
  const { graph } = surface;

  const marks = useMemo(() => {
    const here = problems.filter(({ path }) => {
      const at = placeAt(path);
      return at && (isMachine(place) || placeName(at) === placeName(place));
    });
    const all = new Map(here.reverse().map((it) => [ownerOf(graph, it.path) ?? "", it.severity]));
    for (const id of refusal?.ends ?? []) all.set(id, "error");
    return all;
  }, [graph, problems, place, refusal]);

  useEffect(() => {
    if (!sought) return;
    select([ownerOf(graph, sought) ?? ""]);
    useStore.setState({ sought: undefined });
  }, [sought, graph]);

  const only = selection.size === 1 ? [...selection][0] : undefined;
  const remove = () => apply((now) => surface.remove(now, selection));
  const reorder = (by: -1 | 1) => only && apply((now) => surface.reorder(now, only, by));
  useKeys({
    delete: remove,
    backspace: remove,
    "mod+a": () => select(graph.boxes.map(({ id }) => id)),
    "mod+c": () => copy(place, surface, selection),
    "mod+x": () => copy(place, surface, selection) && remove(),
    "mod+v": () => view.current && paste(place, view.current()),
    pageup: () => reorder(-1),
    pagedown: () => reorder(1),
  });

  const editing: Editing = {
    move: (positions) => edit((now) => surface.move(now, positions)),
    canConnect: (from, to) => surface.whyNoEdge(from, to) === undefined,
    connect(from, to, screen) {
      const cause = surface.whyNoEdge(from, to);
      if (cause) setRefusal({ ends: [from, to], cause, screen });
      else apply((now) => surface.connect(now, from, to));
    },
    add: setSpot,
  };
  const openInside = (id: string) => {
    const inner = surface.inside(id);
    if (inner) descend(inner);
    else toggleFold(id);
  };

  return (
    <>
      <div className="stage" onPointerDownCapture={() => setRefusal(undefined)}>
        <div className="toolbar">
          <Trail place={place} />
          <button
            type="button"
            onClick={() => edit(surface.arrange) && setArrangements(arrangements + 1)}
          >
            Arrange
          </button>
          <button
            type="button"
            title="Simulate a minute, and watch it in the debugger"
            onClick={() => simulate(place.name)}
          >
            Run
          </button>
        </div>
        <Canvas
          graph={graph}
          subject={arrangements}
          marks={marks}
          focus={only}
          reshaped={folds}
          selection={selection}
          onSelect={select}
          onOpen={openInside}
          editing={editing}
          view={view}
        />
        {refusal && (
          <p
            role="alert"
            className="notice bad refusal"
            style={{ left: refusal.screen.x, top: refusal.screen.y }}
          >
            {refusal.cause}
          </p>
        )}
        {spot && (
          <AddMenu
            items={surface.menu}
            at={spot.screen}
            onClose={() => setSpot(undefined)}
            onPick={(item) => {
              setSpot(undefined);
              apply((now) => item.add(now, spot));
            }}
          />
        )}
      </div>
      <aside key={only} className="inspector">
        {(only && surface.inspector(only)) || <DefinitionInspector place={place} />}
      </aside>
    </>
  );
}
