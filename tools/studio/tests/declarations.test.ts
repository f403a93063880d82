import { expect, test } from "vitest";
import { sliderScale, valueScale } from "../src/balance/scales";
import { renameDeclaration } from "../src/model/rename-declaration";
import { renameColumn } from "../src/model/rows";
import { withoutSubject } from "../src/planner/domain-graph";
import { AWAY_KEYS, FILE_KEYS, SORTS, specOf } from "../src/planner/keys";
import { compactValue, durationText } from "../src/ui/values";
import { edited, projectFile } from "./support/files";
import { KINDS } from "./support/kinds";

const renamed = (text: string, path: string[], to: string, stored: string[] = []) => {
  const context = {
    kinds: KINDS,
    expanded: () => [],
    isStored: (_: string, name: string) => stored.includes(name),
  };
  return edited(text, (file) => renameDeclaration(file, context, path, to), "exact");
};

test("every key of the schema has a field", () => {
  const schema = JSON.parse(projectFile("schema/domain.schema.json"));
  type Part = { properties?: object; anyOf?: Part[]; oneOf?: Part[]; allOf?: Part[] };
  const keysOf = (part: Part): string[] =>
    part.properties
      ? Object.keys(part.properties)
      : (part.anyOf ?? part.oneOf ?? part.allOf ?? []).flatMap(keysOf);
  const definitions = schema.definitions ?? schema.$defs;
  const names = (keys: readonly { name: string }[]) => keys.map(({ name }) => name);
  const sorts = {
    facts: "fact",
    derived: "derived",
    actions: "action",
    goals: "goal",
    timers: "timer",
    jobs: "job",
    moods: "mood",
  } as const;
  for (const [sort, definition] of Object.entries(sorts)) {
    const { keys, parts, templates } = specOf(sort as keyof typeof sorts);
    const own = [...names(keys), parts?.name, templates && "for", sort === "actions" && "reset"];
    expect(own.filter(Boolean).sort(), sort).toEqual(keysOf(definitions[definition]).sort());
    if (parts)
      expect(names(parts.keys).sort()).toEqual(
        keysOf(definitions[parts.noun])
          .filter((it) => it !== "note")
          .sort(),
      );
  }
  expect(names(AWAY_KEYS).sort()).toEqual(keysOf(definitions.away).sort());
  const elsewhere = ["away", "renames", "blackboard", "channels", "trees", "machines", "$schema"];
  expect([...Object.keys(SORTS), ...names(FILE_KEYS), ...elsewhere].sort()).toEqual(
    keysOf(schema).sort(),
  );
});

test("a fact is renamed in every use, but not in an object's fact or a note", () => {
  const text = (name: string) => `facts: {${name}: {cap: ${name} + 1, note: wood}}
kinds: {pile: {wood: 0}}
actions: {a: {at: pile, effects: [${name} += pile.wood], reset: {keep: [${name}]}}}
jobs: {j: {at: pile, when: [${name} > 0], wants: [pile.wood > 1]}}
away: {limit: ${name}}
trees: {t: {root: {wait: ${name}}}}
`;
  expect(renamed(text("wood"), ["facts", "wood"], "logs")).toBe(text("logs"));
  expect(renamed(text("wood"), ["kinds", "pile", "wood"], "logs")).toBe(
    text("wood").replace("{wood: 0}", "{logs: 0}").replaceAll("pile.wood", "pile.logs"),
  );
  expect(() => renamed(text("wood"), ["facts", "wood"], "not")).toThrow("has a meaning");
  expect(() => renamed(text("wood"), ["facts", "wood"], "n_$b")).toThrow("stands for a column");
});

test("a goal is renamed in trees and moods, and saves keep up with two renames", () => {
  const text = (name: string) =>
    `goals: {${name}: {wants: x}}\nmoods: {m: {raised_by: [{reached: ${name}}]}}\ntrees: {t: {root: {reach: ${name}}}}\n`;
  const once = renamed(text("a"), ["goals", "a"], "b", ["a"]);
  expect(once).toBe(`${text("b")}renames:\n  a: b\n`);
  expect(renamed(once, ["goals", "b"], "c", ["a"])).toBe(`${text("c")}renames:\n  a: c\n`);
  expect(renamed(once, ["goals", "b"], "a", ["a"])).toBe(text("a"));
});

test("a column is renamed where it is read, and a longer one is left alone", () => {
  const text = (b: string, needs: string) =>
    `actions:\n  a_$${b}: {for: [{${b}: x, base: 1}], cost: $base, needs: ${needs}}\n`;
  expect(
    edited(text("b", "n_$bs"), (file) => renameColumn(file, ["actions", "a_$b"], "b", "item")),
  ).toBe(text("item", `"n_\${item}s"`));
});

test("a label loses only its left side", () => {
  const labels = ["gold >= old(gold) + 30", "old(gold) + 30 <= gold", "gold * 2 > 1", "not gold"];
  expect(labels.map((it) => withoutSubject(it, "gold"))).toEqual([
    ">= old(gold) + 30",
    labels[1],
    labels[2],
    "not",
  ]);
});

test("numbers and times are short, and not wrong", () => {
  expect(["1000000000000", "2500000000.0", "1000000000001", "100"].map(compactValue)).toEqual([
    "1e12",
    "2.5e9",
    "1000000000001",
    "100",
  ]);
  expect([0.25, 59.7, 3599.7, 3725, 90000].map(durationText)).toEqual([
    "0.25 s",
    "1 min",
    "1 h",
    "1 h 2 min",
    "1 d 1 h",
  ]);
});

test("a slider keeps a number's type, and an axis takes numbers that no double holds", () => {
  const ends = (own: string) => [-1, 1].map((place) => sliderScale(own)?.text(place));
  expect([ends("15.0"), ends("20"), ends("1.15")]).toEqual([
    ["1.5", "150.0"],
    ["2", "200"],
    ["1.015", "2.5"],
  ]);
  expect(valueScale([0, 1, "9e999"], false, 4).share("1e500")).toBe(0.5);
});
