import { expect, test } from "vitest";
import { merge } from "../src/model/merge";

const BASE = "facts:\n  a: 0\n\ngoals:\n  g: {wants: a}\n\ntrees:\n  t: {root: x}\n";

test("changes to different lines merge, and those to one value do not", () => {
  const text = (a: number, c: number) => `a: ${a}\r\nb: 0\r\nc: ${c}\r\n`;
  expect(merge(text(0, 0), text(1, 0), text(0, 2))).toBe(text(1, 2));
  expect(merge(text(0, 0), text(1, 0), text(2, 0))).toBeUndefined();
});

test("a key that both sides have added is written once, with what each put there", () => {
  const theirs = (more: string) => `# Theirs\nchannels:\n${more}  noise: point\n${BASE}`;
  const mine = `${BASE}channels:\n  alarm: flag\n`;
  expect(merge(BASE, mine, theirs(""))).toBe(theirs("  alarm: flag\n"));
  expect(merge(BASE, mine.replace("alarm", "noise"), theirs(""))).toBeUndefined();
});

test("changes to different keys of one line merge, and a renamed key keeps its place", () => {
  expect(merge("s: {a: 0, b: 0}\n", "s: {c: 0, b: 0}\n", "s: {a: 0, b: 1} # why\n")).toBe(
    "s: {c: 0, b: 1} # why\n",
  );
});

test("what one side has changed is not deleted by the other", () => {
  expect(merge("a: 0\nb: 0\n", "b: 0\n", "a: 1\nb: 0\n")).toBeUndefined();
});

test("lines are not joined into an alias without its anchor", () => {
  const rest = "b: 0\nc: 0\n";
  expect(merge(`a: &x [1]\n${rest}`, rest, `a: &x [1]\n${rest}d: *x\n`)).toBe(`${rest}d: &x [1]\n`);
});

test("changes to neighboring lines of one list merge, but not two additions at one place", () => {
  const list = (...lines: string[]) => `a:\n${lines.map((it) => `  - ${it}\n`).join("")}`;
  expect(merge(list("x", "y"), list("1", "y"), list("x", "2"))).toBe(list("1", "2"));
  expect(merge(list("x", "y"), list("x", "1", "y"), list("x", "2", "y"))).toBeUndefined();
});
