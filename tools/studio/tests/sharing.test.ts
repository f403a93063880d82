// Edits of what anchors, aliases and merge keys share.

import { describe, expect, test } from "vitest";
import { revise } from "../src/model/revise";
import { withoutAnchors } from "../src/yaml/links";
import { parse } from "../src/yaml/parse";
import * as y from "../src/yaml/value";
import { ENCODINGS, edited, pathsOf } from "./support/files";

const FILE = `actions:
  dig: &work
    cost: 2
    needs: &fit [rested, fed]
  chop:
    <<: *work # as digging
    effects: [wood += 1]
  haul: {cost: 3, <<: [{duration: 1}, *work]}
  rest: {needs: [*fit, tired]}
  again: *work
`;

const append = (list: y.Value) =>
  y.withItems(list, [...y.itemsOf(list), { key: "", value: y.scalar("x") }]);

test("a map has what it inherits, unless it or an earlier source has the key", () => {
  const { root } = parse(`${FILE}  both: {<<: [{cost: 9}, *work]}\n`);
  expect(y.show(y.get(root, "actions", "haul"))).toBe(
    "{cost: 3, duration: 1, needs: [rested, fed]}",
  );
  expect(y.show(y.get(root, "actions", "both", "cost"))).toBe("9");
});

describe.each(ENCODINGS)("with %s", (_, encode) => {
  const changes = (
    change: (file: y.Value) => y.Value,
    before: string,
    after: string,
    text = FILE,
  ) => expect(edited(encode(text), change)).toBe(encode(text.replace(before, after)));

  test("an inherited list keeps its entries when it gets another", () => {
    const change = (file: y.Value) => y.update(file, ["actions", "chop", "needs"], append);
    changes(change, "digging\n", "digging\n    needs: [rested, fed, x]\n");
  });

  test("an edit beside a merge or an alias leaves it as it is", () => {
    changes((it) => y.update(it, ["actions", "chop", "effects"], append), "+= 1]", "+= 1, x]");
    changes((it) => y.update(it, ["actions", "rest", "needs"], append), "tired]", "tired, x]");
    changes((it) => y.set(it, ["actions", "haul", "cost"], y.scalar("4")), "cost: 3", "cost: 4");
  });

  test("a key that is cleared does not come back through the merge", () => {
    changes(
      (it) => y.clear(it, ["actions", "chop", "needs"]),
      "digging\n",
      "digging\n    needs:\n",
    );
    changes((it) => y.clear(it, ["actions", "haul", "cost"]), "cost: 3", "cost: ");
  });

  test("an inherited entry can be removed or renamed, and the first stays first", () => {
    const text = "one: &s {a: 1, b: 2}\nstates: {<<: *s, c: 3}\n";
    changes((it) => y.set(it, ["states", "a"], undefined), "<<: *s", "b: 2", text);
    changes((it) => y.renameKey(it, ["states"], "a", "z"), "<<: *s", "z: 1, b: 2", text);
    changes((it) => y.set(it, ["states", "a"], y.scalar("5")), "<<: *s", "a: 5, <<: *s", text);
  });

  test("an edit through an alias changes only that place, and copies no anchor", () => {
    const change = (file: y.Value) => y.set(file, ["actions", "again", "cost"], y.scalar("5"));
    changes(change, "again: *work", "again:\n    cost: 5\n    needs: *fit");
  });

  test("an edit of an anchored value reaches its aliases, and says so", () => {
    const before = parse(encode(FILE));
    const { document, spread } = revise(
      before,
      y.update(before.root, ["actions", "dig", "needs"], append),
    );
    expect(document.text).toBe(encode(FILE.replace("fed]", "fed, x]")));
    expect(spread).toEqual(["work", "fit"]);
  });

  test("an anchor that is deleted or moved behind its alias passes to that", () => {
    const text = "l:\n  - &a {wait: 1}\n  - b\n  - *a\n  - *a\n";
    changes(
      (it) => y.set(it, ["l", 0], undefined),
      "&a {wait: 1}\n  - b\n  - *a",
      "b\n  - &a {wait: 1}",
      text,
    );
    const reversed = (list: y.Value) => y.withItems(list, [...y.itemsOf(list)].reverse());
    changes((it) => y.update(it, ["l"], reversed), "b\n  - *a", "*a\n  - b", text);
  });

  test("an alias does not fall to an earlier anchor of the same name", () => {
    changes(
      (it) => y.set(it, ["b"], undefined),
      "b: &x 2\nc: *x",
      "c: &x 2",
      "a: &x 1\nb: &x 2\nc: *x\n",
    );
  });

  test("a copy does not take the anchor of its original", () => {
    const copy = (list: y.Value) =>
      y.withItems(list, [...y.itemsOf(list).slice(0, 1).map(withoutAnchors), ...y.itemsOf(list)]);
    changes((it) => y.update(it, ["l"], copy), "[&a b", "[b, &a b", "l: [&a b, *a]\n");
  });

  test("every exact edit reads back as it was made", () => {
    const document = parse(encode(FILE));
    const paths = pathsOf(document.root);
    const values = [
      undefined,
      y.nothing,
      y.scalar("x"),
      ...paths.map((it) => y.get(document.root, ...it)),
    ];
    for (const path of paths) {
      for (const value of values) {
        const root = y.set(document.root, path, value);
        expect(() => revise(document, root, "exact"), `${path}: ${y.show(value)}`).not.toThrow();
      }
    }
  });
});
