import { describe, expect, test } from "vitest";
import type { Kind, Parameter } from "../src/api/types";
import { type Forest, readForest, writeForest } from "../src/model/forest";
import * as edits from "../src/model/forest-edits";
import { addTransition, removeFromMachine, renameState } from "../src/model/machine";
import { merge } from "../src/model/merge";
import { withArgument } from "../src/model/node";
import { renameDefinition, renameParameter, renameVariable } from "../src/model/rename";
import { declarationPath } from "../src/planner/declarations";
import { parse } from "../src/yaml/parse";
import * as y from "../src/yaml/value";
import { ENCODINGS, edited } from "./support/files";

/** Each parameter as "name type accepts". */
function kind(name: string, children: Kind["children"], ...specs: string[]): [string, Kind] {
  const parameters = specs.map((spec) => {
    const [key = "", type = "", accepts = "anything"] = spec.split(" ");
    return { name: key, type, accepts, note: "" } as Parameter;
  });
  return [
    name,
    { name, children, parameters, builtIn: name !== "say", category: "", sentence: "", note: "" },
  ];
}

const KINDS = new Map([
  kind("sequence", "some"),
  kind("parallel", "some", "successes whole"),
  kind("guard", "one", "condition flag"),
  kind("wait", "none", "seconds real"),
  kind("set", "none", "variable flag variable", "value flag"),
  kind("subtree", "none", "tree text", "one_of list constant"),
  kind("say", "none", "line text constant", "mood text"),
]);
const TREE = { section: "trees", name: "t" } as const;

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

describe("renaming", () => {
  // Each @ is a use of what is renamed.
  const renames = (template: string, from: string, rename: (file: y.Value) => y.Value) =>
    expect(edited(template.replaceAll("@", from), rename)).toBe(template.replaceAll("@", "next"));

  test("a variable reaches its uses, and no namesake", () => {
    const template = `blackboard: {@: 0.0, doing: text}   # min
moods: {fear: {raised_by: [{on: @, by: @ / 2}, {completed: min}]}}
goals: {min: {wants: [x], priority: 2 * @, when: [@ > 0], note: min}}
trees:
  t:
    root:
      sequence:
        - wait: min(@, minimum)
        - set: @ += @
        - set: doing = min
        - say: {line: min, mood: min}
        - subtree: {tree: own, min: @}
        - unknown: {speed: @}
    editor: {loose: [{guard: [not @], do: min}], notes: [{text: min}]}
  own: {parameters: {min: 1.0}, root: {wait: min}}
machines:
  m:
    states: {min: {exit: {wait: @}}}
    transitions: [{to: min, when: @ > 1}]
`;
    renames(template, "min", (file) => renameVariable(file, KINDS, "min", "next"));
  });

  test("a text variable reaches only what is bound to it", () => {
    const template = `blackboard: {@: text}
trees: {t: {root: {sequence: [{say: {line: mood, mood: @}}, {say: {mood: {text: mood}}}, {set: @ = good mood}]}}}
machines: {m: {variable: @}}
`;
    renames(template, "mood", (file) => renameVariable(file, KINDS, "mood", "next"));
  });

  test("a tree or its parameter reaches those that use it", () => {
    const tree =
      "actions: {a: {behavior: @}}\ntrees: {@: {root: t}, u: {root: {sequence: [{subtree: @}, {subtree: {tree: v, one_of: [@]}}]}}}";
    renames(tree, "t", (file) => renameDefinition(file, KINDS, TREE, "next"));
    const parameter =
      "trees: {t: {parameters: {@: 1}, root: {wait: @}}, u: {root: {subtree: {tree: t, @: p}}}}";
    renames(parameter, "p", (file) => renameParameter(file, KINDS, TREE, "p", "next"));
  });

  test("a state reaches its transitions", () => {
    renames(
      "start: @\nstates: {@: , b: }\ntransitions: [{from: [@, b], to: @, when: a}]",
      "a",
      (it) => renameState(it, "a", "next"),
    );
  });

  test("refuses a name that is unfit, taken or would be hidden", () => {
    const { root } = parse(
      "facts: {at: {one_of: [camp]}}\nblackboard: {a: 0}\ntrees: {t: {parameters: {p: 1}, root: {wait: a}}}",
    );
    expect(() => renameVariable(root, KINDS, "a", "two words")).toThrow(/letters/);
    expect(() => renameVariable(root, KINDS, "a", "camp")).toThrow(/taken/);
    expect(() => renameVariable(root, KINDS, "a", "p")).toThrow(/has a parameter/);
  });
});

test("a state takes its transitions with it", () => {
  const machine =
    "start: a\nstates: {a: {}, b: {}}\ntransitions:\n  - {from: [a, b], to: b}\n  - {to: a}\n";
  expect(
    edited(machine, (it) => addTransition(removeFromMachine(it, new Set(["a"])), "*", "b")),
  ).toBe("states: {b: {}}\ntransitions:\n  - {from: [b], to: b}\n  - {to: b, after: success}\n");
});

test("an action is edited where its template is", () => {
  const { root } = parse("actions: {$verb: {}, buy_$item: {}, buy_all: {}}");
  expect(declarationPath(root, "actions/buy_axe")).toEqual(["actions", "buy_$item"]);
  expect(declarationPath(root, "actions/buy_all")).toEqual(["actions", "buy_all"]);
});

test("changes merge unless they touch the same lines", () => {
  expect(merge("a\r\nb\r\nc\r\n", "A\r\nb\r\nc\r\n", "a\r\nb\r\nC\r\n")).toBe("A\r\nb\r\nC\r\n");
  expect(merge("a\nb\n", "A\nb\n", "Z\nb\n")).toBeUndefined();
});
