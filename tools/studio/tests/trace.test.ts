import { expect, test } from "vitest";
import { formatTime, Trace } from "../src/debugger/trace";

const HEADER = '{"trace": 1, "dropped": 0, "axes": "xz"}\n';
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

test("a story starts over when its clock goes back", () => {
  expect(read(HEADER + frame(10, "1") + frame(5, "2")).stories.get("a")).toMatchObject({
    start: 5,
    end: 5,
  });
});

test("what is no trace, a newer one and a damaged one are each named", () => {
  expect(() => read("facts:\n")).toThrow("not a trace");
  expect(() => read('{"trace": 2}\n')).toThrow("format 2");
  expect(() => read(`${HEADER}${frame(1, "1")}{"agent": "a", "ti\n`)).toThrow("Line 3");
});

test("times round up into the next minute", () => {
  expect([0, 59_999_000, 3_725_500_000].map(formatTime)).toEqual([
    "0:00.00",
    "1:00.00",
    "1:02:05.50",
  ]);
});
