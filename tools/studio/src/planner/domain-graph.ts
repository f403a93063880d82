import type { Domain, Formula, Link, Plan, Step } from "../api/types";
import type { Box, Graph, Line } from "../canvas/graph";
import { layout, ORIGIN } from "../canvas/layout";
import type { Point } from "../model/node";
import { actionOf, compactValue } from "../ui/values";
import { idOf } from "./declarations";
import type { Sort } from "./keys";

// More than this make a tangle, and are set out in plain rows.
const MAX_LAID_OUT = 120;
const FEW_BOXES = 16;
const HEIGHT = 48;

function box(sort: Sort, name: string, text: string): Box {
  const wanted = Math.max((sort === "actions" ? 64 : 36) + 8.2 * name.length, 30 + 7 * text.length);
  const width = Math.min(280, Math.max(112, wanted));
  return {
    id: idOf(sort, name),
    look: sort.replace(/s$/, ""),
    title: name,
    text,
    width,
    height: HEIGHT,
    position: ORIGIN,
  };
}

/** A line's label need not repeat the fact at its end, if that alone is its left side. */
export function withoutSubject(text: string, fact: string): string {
  if (text === fact || text === `not ${fact}`) return text.slice(0, -fact.length).trim();
  const rest = text.startsWith(`${fact} `) ? text.slice(fact.length + 1) : "";
  return /^([-+*<>=!]?=|[<>]) /.test(rest) ? rest : text;
}

type Look = "needs" | "gives" | "expects" | "when" | "feeds";

const isWrite = (look: string | undefined) => look === "gives" || look === "expects";

/** One line for each fact, whatever the number of conditions on it. */
function linesOf(id: string, links: Link[], look: Look): Line[] {
  const texts = new Map<string, string[]>();
  for (const { fact, text } of links) texts.set(fact, [...(texts.get(fact) ?? []), text]);
  return [...texts].map(([fact, all]) => {
    const ends = [idOf("facts", fact), id] as const;
    const [from, to] = isWrite(look) ? [ends[1], ends[0]] : ends;
    const said = all.map((text) => withoutSubject(text, fact)).join(", ");
    const label = look === "expects" ? `expects ${said}` : said;
    const bend = { when: 90, expects: 40 }[look as string] ?? 12;
    return { id: `${look}:${from}:${to}`, from, to, look, label, bend, mayHideLabel: true };
  });
}

/** From the facts that the formulas read, but for `own`. Each is labeled with its key. */
function formulaLines(id: string, formulas: Record<string, Formula | undefined>, own = ""): Line[] {
  const links = Object.entries(formulas).flatMap(([text, formula]) =>
    (formula?.facts ?? []).flatMap((fact) => (fact === own ? [] : [{ fact, text }])),
  );
  return linesOf(id, links, "feeds");
}

/** All of the domain, not yet laid out. */
export function wholeGraph({ facts, derived, actions, goals, timers, jobs }: Domain): Graph {
  const implicit = new Set(facts.flatMap((it) => (it.implicit ? [idOf("facts", it.name)] : [])));
  return {
    boxes: [
      ...goals.map(({ name, priority }) => box("goals", name, `priority ${priority}`)),
      ...jobs.map(({ name, at }) => box("jobs", name, `at ${at}`)),
      ...actions.map(({ name, cost, at }) =>
        box("actions", name, at ? `at ${at}, cost ${cost}` : `cost ${cost}`),
      ),
      ...timers.map(({ name }) => box("timers", name, "timer")),
      ...facts.flatMap(({ name, start, implicit }) =>
        implicit ? [] : [box("facts", name, compactValue(start))],
      ),
      ...derived.map(({ name }) => box("derived", name, "")),
    ],
    lines: [
      ...actions.flatMap(({ name, reads, writes, expects }) => [
        ...linesOf(idOf("actions", name), reads, "needs"),
        ...linesOf(idOf("actions", name), writes, "gives"),
        ...linesOf(idOf("actions", name), expects, "expects"),
      ]),
      ...timers.flatMap(({ name, when, writes }) => [
        ...linesOf(idOf("timers", name), when, "when"),
        ...linesOf(idOf("timers", name), writes, "gives"),
      ]),
      ...jobs.flatMap(({ name, reads, when }) => [
        ...linesOf(idOf("jobs", name), reads, "needs"),
        ...linesOf(idOf("jobs", name), when, "when"),
      ]),
      ...goals.flatMap(({ name, reads, when }) => [
        ...linesOf(idOf("goals", name), reads, "needs"),
        ...linesOf(idOf("goals", name), when, "when"),
      ]),
      ...facts.flatMap(({ name, rate, cap }) =>
        formulaLines(idOf("facts", name), { rate, cap }, name),
      ),
      ...derived.flatMap(({ name, is }) => formulaLines(idOf("derived", name), { "": is })),
    ].filter(({ from, to }) => !implicit.has(from) && !implicit.has(to)),
  };
}

const actionsOf = (step: Step): string[] =>
  "repeat" in step ? step.repeat.flatMap(actionsOf) : [actionOf(step) ?? []].flat();

/** The box of a step's action, or for a wait those of the facts that change meanwhile. */
export function stepIds(plan: Plan, index: number): string[] {
  const actions = plan.steps.slice(index, index + 1).flatMap(actionsOf);
  if (actions.length > 0) return actions.map((it) => idOf("actions", it));
  return Object.keys(plan.changes[index] ?? {}).map((fact) => idOf("facts", fact));
}

/** The steps' actions, and then the goal. */
export function planIds(plan: Plan | undefined): string[] {
  const steps = (plan?.steps ?? []).flatMap(actionsOf).map((it) => idOf("actions", it));
  return plan?.goal ? [...steps, idOf("goals", plan.goal)] : steps;
}

/** Those boxes, and all that they have a line with. */
export function around(whole: Graph, ids: readonly string[]): Graph {
  const core = new Set(ids);
  const lines = whole.lines.filter(({ from, to }) => core.has(from) || core.has(to));
  const shown = new Set([...ids, ...lines.flatMap(({ from, to }) => [from, to])]);
  return { boxes: whole.boxes.filter(({ id }) => shown.has(id)), lines };
}

function inRows(boxes: Box[]): Box[] {
  const columns = Math.ceil(Math.sqrt(boxes.length) / 1.6);
  let cell = 0;
  return boxes.map((it, i) => {
    // Each sort starts after an empty row.
    if (i > 0 && it.look !== boxes[i - 1]?.look) cell = (Math.ceil(cell / columns) + 1) * columns;
    const position = { x: (cell % columns) * 250, y: Math.floor(cell / columns) * 72 };
    cell++;
    return { ...it, width: 226, position };
  });
}

/** A large graph keeps only the lines of the boxes in `lit`. */
export function arranged(graph: Graph, lit: readonly string[]): Graph {
  if (graph.boxes.length > MAX_LAID_OUT) {
    return { boxes: inRows(graph.boxes), lines: around(graph, lit).lines };
  }
  // An action that changes what it needs has two lines, of which one is enough to place it.
  const gives = new Set(
    graph.lines.flatMap((it) => (isWrite(it.look) ? [`${it.to} ${it.from}`] : [])),
  );
  const lines = graph.lines.filter(({ from, to }) => !gives.has(`${from} ${to}`));
  const positions = layout(graph.boxes, lines, {
    gaps: [88, 36],
    downward: graph.boxes.length <= FEW_BOXES,
  });
  return {
    ...graph,
    boxes: graph.boxes.map((it) => ({ ...it, position: positions.get(it.id) ?? ORIGIN })),
  };
}

/** The steps from the top down. A fact stands to the right of the step that first changes it, and
 * one that is only read to the left of the first that reads it. */
export function inSequence(graph: Graph, order: readonly string[]): Graph {
  const stepWidth = Math.max(...graph.boxes.map((it) => (it.look === "fact" ? 0 : it.width)));
  const [across, down] = [stepWidth / 2 + 290, HEIGHT + 34];
  const written = new Set(graph.lines.flatMap((it) => (isWrite(it.look) ? [it.to] : [])));
  const centers = new Map<string, Point>();
  let row = 0;
  for (const id of new Set(order)) {
    const fresh = (ids: string[]) => [...new Set(ids)].filter((it) => !centers.has(it));
    const left = fresh(
      graph.lines.flatMap((it) => (it.to === id && !written.has(it.from) ? [it.from] : [])),
    );
    const right = fresh(graph.lines.flatMap((it) => (it.from === id ? [it.to] : [])));
    centers.set(id, { x: 0, y: row * down });
    for (const [i, fact] of left.entries()) centers.set(fact, { x: -across, y: (row + i) * down });
    for (const [i, fact] of right.entries()) centers.set(fact, { x: across, y: (row + i) * down });
    row += Math.max(1, left.length, right.length);
  }
  const boxes = graph.boxes.map((it) => {
    const width = it.look === "fact" ? it.width : stepWidth;
    const { x, y } = centers.get(it.id) ?? ORIGIN;
    return { ...it, width, position: { x: x - width / 2, y } };
  });
  // The view starts at the first box.
  boxes.sort((a, b) => a.position.y - b.position.y);
  return { boxes, lines: graph.lines.map((it) => ({ ...it, bend: 8, sideways: true })) };
}
