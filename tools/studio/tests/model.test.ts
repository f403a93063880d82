import { describe, expect, test } from "vitest";
import { type Forest, readForest, writeForest } from "../src/model/forest";
import * as edits from "../src/model/forest-edits";
import { addTransition, removeFromMachine } from "../src/model/machine";
import { argument, argumentText, kindOf, typedArgument, withArgument } from "../src/model/node";
import { retyped } from "../src/model/variables";
import { declarationPath } from "../src/planner/declarations";
import { parse } from "../src/yaml/parse";
import * as y from "../src/yaml/value";
import { ENCODINGS, edited } from "./support/files";
import { KINDS, TREE } from "./support/kinds";

const FILE = `trees:
  t:
    root:
      sequence:
        # Why it waits.
        - wait: 1   # briefly
        - guard: near
          do:
            parallel: [shoot, {wait: 2}]
        - set: gold += 1
# The end
`;

describe.each(ENCODINGS)("a tree with %s", (_, encode) => {
  const changed = (change: (forest: Forest) => Forest, text = FILE) =>
    edited(encode(text), (file) => writeForest(file, TREE, change(readForest(file, TREE, KINDS))));
  const given = (id: string, name: string, text: string) =>
    changed((forest) =>
      edits.changeNode(forest, id, (it) =>
        withArgument(it.entry.value, it.kind, name, y.scalar(text)),
      ),
    );
  const replaced = (before: string, after: string) => encode(FILE.replace(before, after));

  test("is unchanged by reading and writing", () => {
    expect(changed(edits.forgetPositions)).toBe(encode(FILE));
  });

  test("keeps the form of a node whose argument changes, where it can", () => {
    expect(given("top/1", "seconds", "3")).toBe(replaced("wait: 1 ", "wait: 3 "));
    expect(given("top/2", "condition", "far")).toBe(replaced("near", "far"));
    expect(given("top/3", "variable", "wood")).toBe(
      replaced("gold += 1", "{variable: wood, value: gold + 1}"),
    );
    expect(given("top/2/1", "successes", "1")).toBe(
      replaced("parallel: [", "parallel: 1\n            do: ["),
    );
  });

  test("gets a position on only the node that moved, and can lose it again", () => {
    const moved = changed((forest) =>
      edits.moveNodes(forest, new Map([["top/2/1/1", { x: 8.2, y: -4 }]])),
    );
    expect(moved).toBe(replaced("[shoot,", "[{shoot: , position: [8, -4]},"));
    expect(
      edited(moved, (file) =>
        writeForest(file, TREE, edits.forgetPositions(readForest(file, TREE, KINDS))),
      ),
    ).toBe(encode(FILE));
  });

  test("takes comments along when the order changes", () => {
    const first = "        # Why it waits.\n        - wait: 1   # briefly\n";
    expect(changed((forest) => edits.reorder(forest, "top/1", 1))).toBe(
      encode(FILE.replace(first, "").replace("        - set", `${first}        - set`)),
    );
  });

  test("keeps a node that is cut off, with its comments", () => {
    const cut = changed((forest) => edits.remove(forest, new Set(), new Set(["top/1"]), new Map()));
    const first = "        # Why it waits.\n        - wait: 1   # briefly\n";
    expect(cut).toBe(
      encode(FILE.replace(first, "").replace("# The", `    editor:\n      loose:\n${first}# The`)),
    );
  });

  test("frees the children of a node that is removed", () => {
    const text = changed((forest) =>
      edits.remove(forest, new Set(["top/2"]), new Set(), new Map()),
    );
    const { top, loose } = readForest(parse(text).root, TREE, KINDS);
    expect(top?.children.map((it) => it.kind.name)).toEqual(["wait", "set"]);
    expect(loose.map((it) => y.show(it.entry.value))).toEqual(["{parallel: [shoot, {wait: 2}]}"]);
  });
});

test("names the rule that an edge would break", () => {
  const text = FILE.replace("# The end", "    editor: {loose: [{sequence: [sequence]}, shoot]}");
  const forest = readForest(parse(text).root, TREE, KINDS);
  expect(edits.whyNoEdge(forest, "root", "loose1")).toMatch(/root has one child/);
  expect(edits.whyNoEdge(forest, "top/2", "loose1")).toMatch(/"guard" has one child/);
  expect(edits.whyNoEdge(forest, "top/1", "loose1")).toMatch(/is a leaf/);
  expect(edits.whyNoEdge(forest, "loose0", "top/1")).toMatch(/one parent/);
  expect(edits.whyNoEdge(forest, "loose0/1", "loose0")).toMatch(/under itself/);
  expect(edits.whyNoEdge(forest, "loose0", "loose0")).toMatch(/under itself/);
  expect(edits.whyNoEdge(forest, "loose0", "root")).toMatch(/no parent/);
  expect(edits.whyNoEdge(forest, "loose0/1", "loose1")).toBeUndefined();
});

test("a state takes its transitions with it", () => {
  const machine =
    "start: a\nstates: {a: {}, b: {}}\ntransitions:\n  - {from: [a, b], to: b}\n  - {to: a}\n";
  expect(
    edited(machine, (it) => addTransition(removeFromMachine(it, new Set(["a"])), "*", "b")),
  ).toBe("states: {b: {}}\ntransitions:\n  - {from: [b], to: b}\n  - {to: b, after: success}\n");
});

test("an action is edited where the library says that it came from", () => {
  const { root } = parse("actions: {buy_$item: {}, buy_$food: {}, buy_all: {}}");
  const origins = [{ section: "actions", name: "buy_bread", key: "buy_$food" }];
  const pathOf = (name: string) => declarationPath(root, `actions/${name}`, origins);
  expect(pathOf("buy_bread")).toEqual(["actions", "buy_$food"]);
  expect(pathOf("buy_all")).toEqual(["actions", "buy_all"]);
  expect(pathOf("buy_axe")).toBeUndefined();
});

test.each([
  ['set: mood = "angry"', "value", "angry", "calm", 'set: mood = "calm"'],
  ['set: mood = "angry"', "value", "angry", '"mood"', 'set: mood = "mood"'],
  ["set: mood = 'angry'", "value", "angry", "mood", "set: mood = 'mood'"],
  ['set: mood = "angry"', "value", "angry", 'say "no"', `set: mood = 'say "no"'`],
  [
    'set: mood = "angry"',
    "value",
    "angry",
    `"it's`,
    `set: {variable: mood, value: {text: "\\"it's"}}`,
  ],
  ['set: mood = "angry"', "variable", "mood", "temper", 'set: temper = "angry"'],
  ["set: mood = angry", "value", "angry", '"calm"', 'set: mood = "calm"'],
  [
    "set: {variable: mood, value: a}",
    "value",
    "a",
    '"b"',
    "set: {variable: mood, value: {text: b}}",
  ],
  ["set: not alert", "variable", "alert", "calm", "set: {variable: calm, value: false}"],
  ["say: {mood: {text: a}}", "mood", "a", "mood", "say: {mood: {text: mood}}"],
  ["say: a", "line", "a", '"b"', 'say: "\\"b\\""'],
])("in %s, %s shows %s, and typing %s gives %s", (before, name, shown, typed, after) => {
  const node = parse(before).root;
  const kind = kindOf(node, KINDS);
  const old = argument(node, kind, name);
  expect(argumentText(old)).toBe(shown);
  const parameter = { name, type: "text", accepts: "anything", note: "" } as const;
  const value =
    name === "variable" ? y.scalar(typed) : typedArgument(typed, old, parameter, name === "value");
  expect(edited(before, (it) => withArgument(it, kind, name, value))).toBe(after);
});

test.each([
  ["7", "real", "7.0"],
  ["{start: 7.0, note: n}", "whole", "{start: 7, note: n}"],
  ["7.5", "whole", "whole"],
])("a variable that starts at %s and is made %s is %s", (before, type, after) => {
  const change = (file: y.Value) => y.update(file, ["a"], (it) => retyped(it, "start", type));
  expect(edited(`a: ${before}`, change)).toBe(`a: ${after}`);
});
