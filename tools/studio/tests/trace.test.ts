import { expect, test } from "vitest";
import { formatTime, Trace } from "../src/debugger/trace";
import { shortValue } from "../src/ui/values";
import { projectFile } from "./support/files";

const HEADER = '{"format": "goap trace", "version": 1, "dropped": 0, "axes": "xz"}\n';
const frame = (time: number, gold: string) =>
  `${JSON.stringify({ agent: "a", time, facts: { gold } })}\n`;

function read(text: string): Trace {
  const trace = new Trace();
  trace.read(text);
  return trace;
}

test("a value lasts until it changes", () => {
  const gold = read(HEADER + frame(10, "1") + frame(20, "2"))
    .stories.get("a")
    ?.facts.get("gold");
  expect([9, 10, 19, 20, 99].map((time) => gold?.at(time))).toEqual([
    undefined,
    "1",
    "1",
    "2",
    "2",
  ]);
});

test("a trace of release 1.0 opens whole", () => {
  const baker = read(projectFile("tests/compat/1.0/run.trace")).stories.get("baker");
  expect(baker?.action.at(3_500_000)).toBe("fetch");
  expect(baker?.plan.at(6_500_000)?.[0]).toEqual({ action: "bake", times: 2 });
  expect(baker?.running.at(6_500_000)).toEqual(["baking", "baking/1"]);
  expect(baker?.goals.at(250_000)?.[0]).toMatchObject({ goal: "earn", verdict: "chosen" });
  expect(baker?.facts.get("flour")?.at(4_000_000)).toBe("4");
  expect(baker?.variables.get("tactic")?.at(1_000_000)).toBe('"rest"');
  expect(baker?.position.at(250_000)).toEqual([0, 0, 0]);
  expect(baker?.events.at(6_500_000)).toMatchObject({ kind: "step_started" });
  expect(baker?.library).not.toEqual(read(HEADER + frame(1, "1")).stories.get("a")?.library);
});

test("derived values, waits and big numbers are kept as they are written", () => {
  const line = (time: number, rest: object) => `${JSON.stringify({ agent: "a", time, ...rest })}\n`;
  const first = line(1, { plan: [{ wait: 2.5 }], derived: { price: "1e1000" } });
  const story = read(HEADER + first + line(5, { derived: { price: "2e1000" } })).stories.get("a");
  expect(story?.plan.at(5)).toEqual([{ wait: 2.5 }]);
  expect(story?.derived.get("price")?.values).toEqual(["1e1000", "2e1000"]);
});

test.each([
  ["1.23456789e1000", "1.2346e1000"],
  ["-9.9999999e1300000000000000", "-1e1300000000000001"],
  ["1.23456789e-400", "1.2346e-400"],
  ["1.23456789e+21", "1.2346e21"],
  ["17.249999999999996", "17.25"],
  ["1e1000", "1e1000"],
  ["9007199254740993", "9007199254740993"],
  ["no value", "no value"],
])("%s is shown as %s", (value, shown) => expect(shortValue(value)).toBe(shown));

test("a story starts over when its clock goes back", () => {
  expect(read(HEADER + frame(10, "1") + frame(5, "2")).stories.get("a")).toMatchObject({
    start: 5,
    end: 5,
  });
});

test("what is no trace, a newer one and a damaged one are each named", () => {
  expect(() => read("facts:\n")).toThrow("not a trace");
  expect(() => read('{"format": "goap save", "version": 1}\n')).toThrow("not a trace");
  expect(() => read(HEADER.replace("1", "2"))).toThrow("version 2");
  expect(() => read(`${HEADER}${frame(1, "1")}{"agent": "a", "ti\n`)).toThrow("Line 3");
});

test("an editor's byte-order mark and line ends change nothing", () => {
  const text = HEADER + frame(10, "1") + frame(20, "2");
  expect(read(`\ufeff${text.replaceAll("\n", " \r\n")}`)).toEqual(read(text));
});

const FULL = {
  agent: "a",
  time: 20,
  whole: true,
  goals: [{ goal: "earn", priority: 1, verdict: "chosen", condition: "gold > 1" }],
  action: "dig",
  plan: [{ action: "dig", times: 2 }, { wait: 1.5 }, { repeat: [{ wait: 1 }], times: 9 }],
  running: ["miner/1"],
  facts: { gold: "2" },
  derived: { price: "3" },
  variables: { post: "(0, 0, 0)" },
  events: [{ time: 15, kind: "idle", text: "idle" }],
  omitted: 3,
  position: [1, 2, 3],
  drawing: [
    { color: "#ff0000", line: [0, 0, 0], to: [1, 1, 1] },
    { color: "#ff0000", circle: [0, 0, 0], radius: 2, axes: "xz" },
    { color: "#ff0000", point: [0, 0, 0], label: "here" },
  ],
};

/** Every copy of the value in which one part has another type. */
function* damaged(value: unknown): Generator<unknown> {
  for (const junk of [7, "x", true, [[]], { x: [] }]) {
    if (junk.constructor !== value?.constructor) yield junk;
  }
  if (typeof value !== "object" || value === null) return;
  for (const [key, part] of Object.entries(value)) {
    for (const other of damaged(part)) {
      yield Object.assign(structuredClone(value), { [key]: other });
    }
  }
}

test("a value of the wrong type anywhere in a frame is refused, and what came before is kept", () => {
  const before = HEADER + frame(10, "1");
  const sound = JSON.stringify({ ...FULL, newer: [{}] });
  expect(read(before + sound).stories.get("a")?.end).toBe(20);
  for (const line of [...damaged(FULL)].map((value) => JSON.stringify(value))) {
    const trace = read(before);
    expect(() => trace.read(line), line).toThrow("Line 3");
    expect(trace.stories).toEqual(read(before).stories);
  }
});

test("a library that is nested without end is refused", () => {
  const library = `{"trees": ${"[".repeat(100_000)}${"]".repeat(100_000)}}`;
  expect(() => read(`${HEADER}{"agent": "a", "time": 1, "library": ${library}}`)).toThrow("Line 2");
});

test("times round up into the next minute", () => {
  expect([0, 59_999_000, 3_725_500_000].map(formatTime)).toEqual([
    "0:00.00",
    "1:00.00",
    "1:02:05.50",
  ]);
});
