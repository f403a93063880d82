import { readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { parse, pathAt } from "../src/yaml/parse";
import * as y from "../src/yaml/value";
import { bakery, ENCODINGS, edited, PROJECT, pathsOf, projectFile } from "./support/files";

const ODD = `# Heading

format: 1   # why not
facts:
    'quoted key' :   "text"
    empty:
    below:
        # about it
        value
    folded: >
        one
        two

    shop: &shop [ {item: axe,price: 10} ,
        # dear
        {item: pick, price: 25}, ]
    again: *shop
    block: &block   # anchored
        a: 1
needs: [!hurt, min(a, b) > 1, has_\${item}s, wait: 1, {repeat: , do}]
level:
- a   # first
-   b: 1
    c: [(1, 0, 2), (3, 0, 4)]
-
  # inside
  - d
  - - e
# The end
`;

const JSON_FILE = `// A comment
{
  "facts": {"gold": 0, "hurt":false},
  /* more */
  "list": [
    1,
    "two"
  ]
}
`;

/** The same values, of which none is known to be unchanged. */
function touched(value: y.Value): y.Value {
  if (value.kind === "scalar") return value;
  return { ...value, entries: value.entries.map((it) => ({ ...it, value: touched(it.value) })) };
}

function plain(value: y.Value): unknown {
  if (value.kind === "scalar") return value.text;
  return [value.kind, ...value.entries.map((it) => [it.key, plain(it.value)])];
}

test("reads expressions as the library does", () => {
  const { root } = parse(ODD);
  expect(y.show(y.get(root, "needs", 1))).toBe("min(a, b) > 1");
  expect(y.textsOf(y.get(root, "needs")).slice(0, 3)).toEqual([
    "!hurt",
    "min(a, b) > 1",
    `has_\${item}s`,
  ]);
  expect(y.textsOf(y.get(root, "level", 1, "c"))).toEqual(["(1, 0, 2)", "(3, 0, 4)"]);
  expect(y.show(y.get(root, "facts", "again", 1))).toBe("{item: pick, price: 25}");
});

test.each([
  "!a",
  "! a",
  "!!a",
  "!배고픔",
  "!a and b",
  "!a && !b || x = 2",
  "!a || b",
  "!x > 5",
  "!x * 2 - 1 >= 5",
  "!(a or b)",
  "!min(x, 2) > max(1, min(y, 3))",
  `!has_\${item}s`,
  `\${item}s > \${price}`,
  "!at == 'camp'",
])("reads %s without quotes wherever it stands", (text) => {
  const { root } = parse(
    `a: ${text}\nb: ${text}  # c\nc:\n- &x ${text}\n- [${text}, z: ${text}, *x]\nd: {e: ${text}, f: 1}`,
  );
  expect(y.show(root)).toBe(
    `{a: @, b: @, c: [@, [@, {z: @}, @]], d: {e: @, f: 1}}`.replaceAll("@", () => text),
  );
  expect(y.entryAt(root, ["b"])?.source?.tail).toBe("  # c");
});

test("reads standard YAML as other programs do", () => {
  const text = String.raw`a: "\x10\_\N"
b: !!str hi
c: !!str null
d: !!null ""
e: !!float 1
f: ! "hi"
g: !!map
  h: {i: Why? Why not?, j: sad (, k: "b)"}
l: |
m: >
  !a, (b
`;
  expect(y.show(parse(text).root)).toBe(
    "{a: \x10\u00a0\u0085, b: hi, c: null, d: , e: 1.0, f: hi, " +
      "g: {h: {i: Why? Why not?, j: sad (, k: b)}}, l: , m: !a, (b\n}",
  );
  expect(edited(text, touched)).toBe(text.replace(" !!map", ""));
  expect(edited(text, (file) => y.set(file, ["b"], y.list([y.scalar("x")], "flow")))).toBe(
    text.replace("!!str hi", "[x]"),
  );
});

test("writes only standard YAML", () => {
  const list = y.list(["!a", "min(a, b)", `\${item}`].map(y.scalar), "flow");
  expect(edited("a: 1\n", (file) => y.set(file, ["a"], list))).toBe(
    `a: ["!a", "min(a, b)", "\${item}"]\n`,
  );
});

test("refuses what it cannot keep", () => {
  expect(() => parse("a: [1\nb: 2")).toThrow(/line 2/);
  expect(() => parse("# a\rb: 1")).toThrow(/CR alone/);
  expect(() => parse("a: 1\nb: {c: 1,\n  c: 2}")).toThrow('duplicate key "c" at line 3');
  expect(() => parse("a: {<<: b}")).toThrow(/no keys at line 1/);
  expect(() => parse("- 1")).toThrow(/expected keys/);
  expect(() => parse("a: &x [*x]")).toThrow(/refers to nothing/);
  const levels = [...Array(30).keys()].map((i) => `k${i + 1}: &a${i + 1} [*a${i}, *a${i}]\n`);
  expect(() => parse(`k0: &a0 x\n${levels.join("")}`)).toThrow(/too many values/);
});

test("finds the entry at a line and a column", () => {
  const document = parse("\ufeffa: 1\r\nb:\r\n  - [😀😀😀, x, y]\r\n");
  expect(pathAt(document, 1, 4)).toEqual(["a"]);
  expect(pathAt(document, 3, 11)).toEqual(["b", 0, 1]);
  expect(pathAt(document, 0, 0)).toEqual([]);
});

describe.each(ENCODINGS)("with %s", (_, encode) => {
  const change = (text: string, path: y.Path, value?: y.Value) =>
    edited(encode(text), (file) => y.set(file, path, value));

  test("writes every file of the project back byte for byte", () => {
    const games = readdirSync(join(PROJECT, "tests/data/game")).filter((it) =>
      it.endsWith(".yaml"),
    );
    const paths = [
      ...games.map((it) => `tests/data/game/${it}`),
      "examples/monster/monster.yaml",
      "examples/robot_guard/robot_guard.yaml",
    ];
    for (const text of [JSON_FILE, bakery(), ...paths.map(projectFile)].map(encode)) {
      expect(edited(text, touched)).toBe(text);
    }
  });

  test.each([
    "facts:\n  a: {type: big, start: 1.50e+1000, max: 1E2000, cap: '1e1500'}\n",
    '{"facts": {"a": {"type": "big", "start": 1.50e+1000, "max": 1E2000, "cap": "1e1500"}}}',
  ])("keeps numbers that no double holds in %j", (text) => {
    expect(edited(encode(text), touched)).toBe(encode(text));
    expect(change(text, ["facts", "a", "max"], y.scalar("3e4000"))).toBe(
      encode(text.replace("1E2000", "3e4000")),
    );
  });

  test.each<[y.Path, string, string]>([
    [["format"], "format: 1   #", "format: X   #"],
    [["facts", "quoted key"], ':   "text"', ":   X"],
    [["facts", "empty"], "empty:", "empty: X"],
    [["facts", "below"], "  value", "  X"],
    [["facts", "folded"], ">\n        one\n        two", "X"],
    [["facts", "shop", 1, "price"], "25", "X"],
    [["facts", "again"], "*shop", "X"],
    [["facts", "block", "a"], "a: 1", "a: X"],
    [["needs", 1], "min(a, b) > 1", "X"],
    [["needs", 4, "repeat"], "repeat: ,", "repeat: X ,"],
    [["level", 0], "- a ", "- X "],
    [["level", 1, "b"], "b: 1", "b: X"],
    [["level", 2, 1, 0], "- - e", "- - X"],
  ])("changes %j and nothing else", (path, before, after) => {
    expect(change(ODD, path, y.scalar("X"))).toBe(encode(ODD.replace(before, after)));
  });

  test("adds and removes in the manner of the neighbors", () => {
    const added = y.map([["k", y.list([y.scalar("v")])]]);
    expect(change("a:\n    b: 1 # c\n# end\n", ["a", "n"], added)).toBe(
      encode("a:\n    b: 1 # c\n    n:\n      k:\n        - v\n# end\n"),
    );
    expect(change("a: { b: 1 }", ["a", "n"], added)).toBe(encode("a: { b: 1, n: {k: [v]} }"));
    expect(change("a: [1, 2, 3] # c\n", ["a", 0])).toBe(encode("a: [2, 3] # c\n"));
    expect(change("a:\n  # x\n  x: 1\n  # y\n  y: 2\n", ["a", "x"])).toBe(
      encode("a:\n  # y\n  y: 2\n"),
    );
    expect(change("# Only this\n", ["a"], y.scalar("1"))).toBe(encode("# Only this\na: 1\n"));
  });

  test("keeps JSON as JSON", () => {
    const after = JSON_FILE.replace("false}", 'false, "at": {"n": 1.5, "t": "a b", "e": null}}');
    const value = y.map([
      ["n", y.scalar("1.5")],
      ["t", y.scalar("a b")],
      ["e", y.nothing],
    ]);
    expect(change(JSON_FILE, ["facts", "at"], value)).toBe(encode(after));
    expect(change(JSON_FILE, ["list", 2], y.scalar("3"))).toBe(
      encode(JSON_FILE.replace('"two"', '"two",\n    3')),
    );
  });

  test("reads back what random edits have made", () => {
    let seed = 1;
    const pick = <T>(all: readonly T[]) => {
      seed = (seed * 48271) % 2147483647;
      return all[seed % all.length] as T;
    };
    const texts = [
      "a: b",
      "x #y",
      "[",
      "a, b",
      "f(a, b)",
      "(",
      "two\nlines",
      " pad",
      "null",
      "- x",
      "'",
      "*a",
      "!b",
      "é😀",
      "-1",
    ];
    // Without the alias, whose anchor an edit would change too.
    const starts = [
      ODD.replace("*shop", "1"),
      JSON_FILE,
      projectFile("examples/monster/monster.yaml"),
    ];
    for (let round = 0; round < 40; round++) {
      let text = encode(pick(starts));
      for (let step = 0; step < 4 && !y.isEmpty(parse(text).root); step++) {
        const { root } = parse(text);
        const paths = pathsOf(root);
        const moved = y.get(root, ...pick(paths)) ?? y.nothing;
        const fresh = y.scalar(pick(texts));
        const value = pick([
          undefined,
          fresh,
          y.list([fresh, moved]),
          y.map([["k", moved]], "flow"),
          moved,
        ]);
        const next = y.set(root, pick(paths), value);
        const printed = edited(text, () => next);
        expect(plain(parse(printed).root), `${text}\nbecame\n${printed}`).toEqual(plain(next));
        text = printed;
      }
    }
  });
});
