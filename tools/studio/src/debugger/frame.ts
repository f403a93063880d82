// One line of a trace, as docs/reference/file-formats.md has it.

import type { Step, Verdict } from "../api/types";

export type Vector = [number, number, number];

export type Shape = { color: string } & (
  | { line: Vector; to: Vector }
  | { circle: Vector; radius: number; axes: string }
  | { point: Vector; label: string }
);

export interface Happening {
  time: number;
  kind: string;
  text: string;
  goal?: string;
  /** It is a plan that replaces one for the same goal. */
  again?: boolean;
}

export interface Frame {
  agent: string;
  time: number;
  whole?: boolean;
  library?: object;
  goals?: Verdict[];
  action?: string | null;
  plan?: Step[];
  running?: string[];
  facts?: Record<string, string>;
  derived?: Record<string, string>;
  variables?: Record<string, string>;
  events?: Happening[];
  omitted?: number;
  position?: Vector | null;
  drawing?: Shape[];
}

type Test = (value: unknown) => boolean;

const text: Test = (value) => typeof value === "string";
const flag: Test = (value) => typeof value === "boolean";
const number: Test = Number.isFinite;
const isMap = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

function listOf(test: Test): Test {
  return (value) => Array.isArray(value) && value.every(test);
}
function anyOf(...tests: Test[]): Test {
  return (value) => tests.some((test) => test(value));
}
/** Keys that are not named may hold anything. */
function having(required: Record<string, Test>, optional: Record<string, Test> = {}): Test {
  return (value) =>
    isMap(value) &&
    Object.entries(required).every(([key, test]) => test(value[key])) &&
    Object.entries(optional).every(([key, test]) => !(key in value) || test(value[key]));
}

const none: Test = (value) => value === null;
const texts: Test = (value) => isMap(value) && Object.values(value).every(text);
const vector: Test = (value) => Array.isArray(value) && value.length === 3 && value.every(number);
const shape = having({ color: text }, { line: vector, circle: vector, point: vector });
const outline = anyOf(
  having({ line: vector, to: vector }),
  having({ circle: vector, radius: number, axes: text }),
  having({ point: vector, label: text }),
);

const count: Test = (value) => number(value) || (text(value) && /^\d+$/.test(value as string));
const absent: Test = () => false;
const step: Test = anyOf(
  having({ action: text, times: count }, { wait: absent, repeat: absent }),
  having({ wait: number }, { action: absent, repeat: absent }),
  having({ repeat: listOf((value) => step(value)), times: count }, { wait: absent }),
);

const frame = having(
  { agent: text, time: number },
  {
    whole: flag,
    library: isMap,
    goals: listOf(
      having({ goal: text, priority: anyOf(number, none), verdict: text }, { condition: text }),
    ),
    action: anyOf(text, none),
    plan: listOf(step),
    running: listOf(text),
    facts: texts,
    derived: texts,
    variables: texts,
    events: listOf(having({ time: number, kind: text, text }, { goal: text, again: flag })),
    omitted: number,
    position: anyOf(vector, none),
    drawing: listOf((value) => shape(value) && outline(value)),
  },
);

/** Whether every key that the debugger reads holds what it should. */
export const isFrame = (value: unknown): value is Frame => frame(value);
