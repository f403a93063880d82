import { ANY, arrowsOf, describeTransition, NOWHERE, startOf, statesOf } from "../model/machine";
import { kindName, positionOf } from "../model/node";
import { definitionPath, editorPath, PARTS, type Place } from "../model/place";
import * as y from "../yaml/value";
import type { Box, Graph } from "./graph";
import { ring } from "./layout";

const STATE = { width: 184, height: 76 };
const ANY_SIZE = { width: 104, height: 40 };
const BEND = 36;

function summary(state: y.Value): string {
  const parts = PARTS.flatMap((key) => {
    const node = y.get(state, key);
    return node && !y.isEmpty(node) ? [`${key}: ${kindName(node)}`] : [];
  });
  return parts.join("\n");
}

export function machineGraph(file: y.Value, place: Place): Graph {
  const path = definitionPath(place);
  const machine = y.get(file, ...path);
  const states = statesOf(machine);
  const known = new Set([ANY, ...states.map(({ key }) => key)]);
  const arrows = arrowsOf(machine).map((it) => ({ ...it, to: it.to || NOWHERE }));
  const unknown = [...new Set(arrows.flatMap(({ from, to }) => [from, to]))].filter(
    (it) => !known.has(it),
  );
  const seat = ring(states.length + unknown.length);

  const boxes: Box[] = states.map(({ key, value }, i) => ({
    ...STATE,
    id: key,
    position: positionOf(value) ?? seat(i),
    look: "state",
    title: key,
    text: summary(value),
    badge:
      key === startOf(machine) ? "start" : y.isTrue(y.get(value, "final")) ? "final" : undefined,
    note: y.textOf(y.get(value, "note")),
    input: true,
    output: true,
    path: [...path, "states", key],
  }));
  // A state that only a transition names is drawn too, so that the mistake shows where it is.
  for (const [i, name] of unknown.entries()) {
    const position = seat(states.length + i);
    boxes.push({
      ...STATE,
      id: name,
      position,
      look: "state loose unknown",
      title: name,
      text: "There is no such state.",
    });
  }
  const position = positionOf(y.get(file, ...editorPath(place))) ?? {
    x: seat(0).x - STATE.width / 2,
    y: seat(0).y - 2 * STATE.height,
  };
  boxes.push({
    ...ANY_SIZE,
    id: ANY,
    position,
    look: "root",
    title: "any state",
    output: true,
    path,
  });

  // Arrows between the same two states bend further and further.
  const counts = new Map<string, number>();
  const lines = arrows.map(({ id, index, from, to, transition }) => {
    const count = (counts.get(`${from} ${to}`) ?? 0) + 1;
    counts.set(`${from} ${to}`, count);
    const label = `${index + 1} · ${describeTransition(transition)}`;
    return { id, from, to, label, bend: BEND * count, path: [...path, "transitions", index] };
  });
  return { boxes, lines };
}
