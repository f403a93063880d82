// A comment goes only with the thing that it is about.

import { describe, expect, test } from "vitest";
import { type Forest, nodesOf, readForest, writeForest } from "../src/model/forest";
import * as edits from "../src/model/forest-edits";
import { removeFromMachine } from "../src/model/machine";
import type { Place } from "../src/model/place";
import { parse } from "../src/yaml/parse";
import * as y from "../src/yaml/value";
import { ENCODINGS, edited } from "./support/files";
import { KINDS, TREE } from "./support/kinds";

const FILE = `trees:
  t:
    root: # 1
      # 2
      sequence: # 3
        - guard: a # 4
          # 5
          do: shoot # 6
        - guard: b
          do: # 7
            # 8
            wait: 1 # 9
            position: [1, 2] # 10
        - guard: c
          # 11
          do: # 12
            - run # 13
        - parallel: [left, # 14
            right # 15
            ]
    editor: # 16
      loose: # 17
        # 18
        - idle # 19
machines:
  m:
    states:
      s:
        # 20
        update: bite # 21
`;
const PART: Place = { section: "machines", name: "m", part: { state: "s", key: "update" } };
const NONE = new Set<string>();

const numbers = (text: string) =>
  [...text.matchAll(/# (\d+)/g)].map((it) => Number(it[1])).sort((a, b) => a - b);
const ALL = numbers(FILE);

describe.each(ENCODINGS)("with %s", (_, encode) => {
  const changed = (change: (forest: Forest) => Forest, place: Place = TREE, text = encode(FILE)) =>
    edited(text, (file) => writeForest(file, place, change(readForest(file, place, KINDS))));
  const cut = (id: string) => (forest: Forest) =>
    edits.remove(forest, NONE, new Set([id]), new Map());

  test("no edge that is cut, and no node that is moved or arranged, loses a comment", () => {
    for (const place of [TREE, PART]) {
      for (const { id } of nodesOf(readForest(parse(FILE).root, place, KINDS))) {
        const moved = new Map([[id, { x: 5, y: 5 }]]);
        for (const change of [
          cut(id),
          (it: Forest) => edits.remove(it, NONE, new Set([id]), moved),
          (it: Forest) => edits.moveNodes(it, moved),
          (it: Forest) => edits.reorder(it, id, 1),
          edits.forgetPositions,
        ]) {
          const text = changed(change, place);
          expect(numbers(text), text).toEqual(ALL);
        }
      }
    }
  });

  test("a single child takes the comments of its do along, and a list leaves them there", () => {
    expect(changed(cut("top/1/1"))).toBe(
      encode(
        FILE.replace("          # 5\n          do: shoot # 6\n", "").replace(
          "# 19\n",
          "# 19\n        # 5\n        - shoot # 6\n",
        ),
      ),
    );
    expect(changed(cut("top/3/1"))).toMatch(
      encode("# 11\n          do: # 12\n        - parallel").replace("\ufeff", ""),
    );
  });

  test("a loose node keeps its comments wherever it is connected", () => {
    for (const [edge, parent] of [
      ["top", "root"],
      ["top/1/1", "top/1"],
    ] as const) {
      const text = changed((it) => edits.connect(it, parent, "loose0"), TREE, changed(cut(edge)));
      expect(numbers(text), text).toEqual(ALL);
    }
  });

  test.each([
    ["top/1", [4]],
    ["top/1/1", [5, 6]],
    ["top/3/1", [13]],
    ["top/4/2", []],
    ["loose0", [18, 19]],
  ])("deleting %s deletes only the comments %j", (id, gone: number[]) => {
    const text = changed((it) => edits.remove(it, new Set([id]), NONE, new Map()));
    expect(numbers(text), text).toEqual(ALL.filter((it) => !gone.includes(it)));
  });

  test.each<[string, y.Path, y.Value | undefined, string]>([
    [
      "s:\n  a:\n    x: 1\n    # y: 2\n  # b\n  b: 1\n  c: 1\n",
      ["s", "b"],
      undefined,
      "s:\n  a:\n    x: 1\n  # y: 2\n  c: 1\n",
    ],
    [
      "s:\n  a: 1\n  # Title\n\n  b: 1\n  c: 1\n",
      ["s", "b"],
      undefined,
      "s:\n  a: 1\n  # Title\n  c: 1\n",
    ],
    ["s:\n  - - a # 1\n    - b # 2\n", ["s", 0], y.scalar("c"), "s:\n  # 1\n  # 2\n  - c\n"],
    ["note: > # why\n  long\nb: 1\n", ["note"], y.scalar("x"), "note: x # why\nb: 1\n"],
    ['{\n  // why\n  "a": 1,\n  "b": 2\n}\n', ["a"], undefined, '{\n  // why\n  "b": 2\n}\n'],
  ])(
    "in %j, an edit of %j keeps the comments that are not its own",
    (before, path, value, after) => {
      expect(edited(encode(before), (file) => y.set(file, path, value))).toBe(encode(after));
    },
  );

  test("a key that is emptied stays for its comment", () => {
    expect(edited(encode("a: 1 # why\nb: 2\n"), (it) => y.clear(y.clear(it, ["a"]), ["b"]))).toBe(
      encode("a: # why\n"),
    );
    const machine = "start: a # 1\nstates: {a: , b: }\n# 2\ntransitions:\n  - {to: a} # 3\n";
    expect(edited(encode(machine), (it) => removeFromMachine(it, new Set(["a"])))).toBe(
      encode("start: # 1\nstates: {b: }\n# 2\ntransitions:\n"),
    );
  });
});
