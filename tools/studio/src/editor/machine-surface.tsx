import { positionsOf } from "../canvas/graph";
import { ORIGIN, plus } from "../canvas/layout";
import { machineGraph } from "../canvas/machine-graph";
import * as machines from "../model/machine";
import { pointValue } from "../model/node";
import { definitionPath, type Place, setEditorKey } from "../model/place";
import { withoutAnchors } from "../yaml/links";
import * as y from "../yaml/value";
import { StateInspector, TransitionInspector } from "./MachineInspectors";
import type { Clip, MenuItem, Surface } from "./surface";

const machineIn = (file: y.Value, place: Place) => y.get(file, ...definitionPath(place)) ?? y.map();
const copyOf = (value: y.Value) => withoutAnchors({ key: "", value }).value;

export function machineSurface(file: y.Value, place: Place): Surface {
  const path = definitionPath(place);
  const machine = machineIn(file, place);
  const graph = machineGraph(file, place);
  const arrows = machines.arrowsOf(machine);
  const states = machines.stateNames(machine);
  const change = (now: y.Value, how: (machine: y.Value) => y.Value) =>
    y.set(now, path, how(machineIn(now, place)));
  const positioned = (now: y.Value, state: string, value?: y.Value) => {
    if (state === machines.ANY) return setEditorKey(now, place, "position", value);
    if (!states.includes(state)) return now;
    const here = [...path, "states", state, "position"];
    return value ? y.set(now, here, value) : y.clear(now, here);
  };

  const state = (name: string, text: string, body: y.Value): MenuItem => ({
    category: "States",
    name,
    text,
    look: "state",
    add(now, { canvas, from }) {
      const [added, id] = machines.addState(machineIn(now, place), "state", body, canvas);
      return {
        file: y.set(now, path, from ? machines.addTransition(added, from, id) : added),
        select: [id],
      };
    },
  });

  const reorder: Surface["reorder"] = (now, id, by) => {
    const arrow = arrows.find((it) => it.id === id);
    if (!arrow || !machines.transitionsOf(machine)[arrow.index + by]) return { file: now };
    const reordered = change(now, (it) => machines.reorderTransition(it, arrow.index, by));
    return { file: reordered, select: [machines.arrowId(arrow.index + by, arrow.from)] };
  };

  const copy =
    (ids: ReadonlySet<string>): Clip =>
    (now, target, offset) => {
      let result = machineIn(now, target);
      const names = new Map<string, string>();
      for (const { key, value } of machines.statesOf(machine).filter((it) => ids.has(it.key))) {
        const at = plus(positionsOf(graph).get(key) ?? ORIGIN, offset);
        const [added, name] = machines.addState(result, key, copyOf(value), at);
        result = added;
        names.set(key, name);
      }
      for (const { from, transition } of arrows.filter(
        (it) => ids.has(it.from) && ids.has(it.to),
      )) {
        const single =
          from === machines.ANY ? transition : y.set(transition, ["from"], y.scalar(from));
        result = machines.appendTransition(
          result,
          machines.retarget(copyOf(single), (it) => names.get(it) ?? it),
        );
      }
      return { file: y.set(now, definitionPath(target), result), select: [...names.values()] };
    };

  return {
    graph,
    reorder,
    copy,
    menu: [
      state("state", "Does something until a transition leaves it", y.map()),
      state(
        "final state",
        "Ends the machine with its result",
        y.map([["final", y.scalar("true")]]),
      ),
    ],
    move: (now, moved) =>
      [...moved].reduce((all, [id, at]) => positioned(all, id, pointValue(at)), now),
    arrange: (now) => [machines.ANY, ...states].reduce((all, id) => positioned(all, id), now),
    whyNoEdge: (_, to) => (states.includes(to) ? undefined : "A transition leads to one state."),
    connect: (now, from, to) => ({
      file: change(now, (it) => machines.addTransition(it, from, to)),
      select: [machines.arrowId(machines.transitionsOf(machine).length, from)],
    }),
    remove: (now, ids) => ({
      file: change(now, (it) => machines.removeFromMachine(it, ids)),
      select: [],
    }),
    inside: (id) =>
      states.includes(id) ? { ...place, part: { state: id, key: "update" } } : undefined,
    inspector(id) {
      const isUnknown = id !== machines.ANY && !states.includes(id);
      const arrow = arrows.find(
        (it) => it.id === id || (isUnknown && [it.from, it.to || machines.NOWHERE].includes(id)),
      );
      if (arrow) return <TransitionInspector place={place} arrow={arrow} reorder={reorder} />;
      return states.includes(id) && <StateInspector place={place} name={id} />;
    },
  };
}
