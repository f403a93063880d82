import { describe, expect, test } from "vitest";
import type { Check, Session } from "../src/api/types";
import { stateNames } from "../src/model/machine";
import { definitionPath, definitionsOf } from "../src/model/place";
import { renameDefinition, renameState } from "../src/model/rename-behavior";
import { renameParameter, renameVariable } from "../src/model/rename-variable";
import { parametersOf, variablesOf } from "../src/model/variables";
import { parse } from "../src/yaml/parse";
import * as y from "../src/yaml/value";
import { edited, projectFile } from "./support/files";
import { KINDS, TREE } from "./support/kinds";
import { Folder } from "./support/server";

type Rename = (file: y.Value) => y.Value;

const MACHINE = { section: "machines", name: "m" } as const;
const variable =
  (from: string, to = "next"): Rename =>
  (file) =>
    renameVariable(file, KINDS, from, to);
const state =
  (from: string, to = "next"): Rename =>
  (file) =>
    renameState(file, KINDS, MACHINE, from, to);

/** Each @ is a use of what is renamed. */
function renames(template: string, from: string, rename: Rename): string {
  const after = edited(template.replaceAll("@", from), rename, "exact");
  expect(after).toBe(template.replaceAll("@", "next"));
  return after;
}

const expectValid = (text: string) =>
  expect(new Folder({ "a.yaml": text }).run("goap", "check", "a.yaml")).toMatch("is valid");

describe("renaming", () => {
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

  test("a variable reaches derived values, in each form and through shared rows", () => {
    const template = `blackboard: {@: 1.0}
derived:
  short: log(@) + log10(1e1000)
  long: {is: "if(@ > 1, round(@), 0)", note: log}
  total: {for: &rows [{n: a, part: 2 * @}, {n: b, part: 3}], sum: $part}
  scale: {for: *rows, product: $part + @}
goals:
  get_$n: {for: *rows, wants: [true], priority: $part + total}
`;
    expectValid(renames(template, "log", variable("log")));
  });

  test("a variable reaches rates, caps, outcomes, periods and the limit on time away", () => {
    const template = `facts: {gold: {start: 0.0, rate: @, cap: 2 * @, note: luck}}
blackboard: {@: 1.0}
actions:
  dig: {outcomes: [{chance: @, effects: ["gold += random(1, @)"], note: luck}]}
  fish: {for: [{loot: [{chance: @, effects: gold += 1, note: luck}]}], outcomes: $loot}
timers: {tax: {every: 10 / @}}
away: {limit: 60 * @, note: luck}
`;
    renames(template, "luck", variable("luck"));
  });

  test("a derived value's name is taken, and makes an argument an expression", () => {
    const template = `blackboard: {@: 1.0}
derived: {income: 2}
trees: {t: {root: {unknown: {speed: "pow(income, @) + 1e400"}}}}
`;
    renames(template, "luck", variable("luck"));
    const { root } = parse(template.replaceAll("@", "luck"));
    expect(() => variable("luck", "income")(root)).toThrow('"income" is taken');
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

  test("refuses a name that is unfit, taken or would be hidden", () => {
    const { root } = parse(
      "facts: {at: {one_of: [camp]}}\nblackboard: {a: 0}\ntrees: {t: {parameters: {p: 1}, root: {wait: a}}}",
    );
    expect(() => renameVariable(root, KINDS, "a", "two words")).toThrow(/letters/);
    expect(() => renameVariable(root, KINDS, "a", "camp")).toThrow(/taken/);
    expect(() => renameVariable(root, KINDS, "a", "p")).toThrow(/has a parameter/);
  });

  test("refuses a name that expressions, templates or subtrees have a use for", () => {
    const { root } = parse("blackboard: {a: 0, e\u0301: 0}\ntrees: {t: {parameters: {p: 1}}}");
    expect(() => renameVariable(root, KINDS, "a", "not")).toThrow(/has a meaning/);
    expect(() => renameVariable(root, KINDS, "a", "\u00e9")).toThrow(/taken/);
    expect(() => renameVariable(root, KINDS, "a", "has_axe", ["has_axe"])).toThrow(/taken/);
    expect(() => renameParameter(root, KINDS, TREE, "p", "tree")).toThrow(/taken/);
  });
});

describe("renaming a variable", () => {
  test("reaches rows, counters, tuning and renames", () => {
    const template = `facts: {safe: false}
blackboard: {@: 0.0}
renames: {dread: @}
actions: {hide: {effects: safe}}
goals:
  be_$name:
    for: [{name: fear, urge: @ * 2, also: [@ > 0], why: fear}, {name: calm, urge: 1, also: [], why: x}]
    wants: safe
    when: [$also]
    priority: 1 + $urge
    note: $why
  $fear: {for: {fear: lone}, wants: safe, priority: @}
trees:
  t:
    counters: {@: 0.5}
    parameters: {gap: {default: 1.0, range: [1, 2], follows: @}}
    root: {wait: gap}
`;
    expectValid(renames(template, "fear", variable("fear")));
  });

  test("gives a template a column where the old one also makes names", () => {
    const text = (rows: string, priority: string) => `facts: {safe: false}
blackboard: {of_dogs: 0.0, of_cats: 0.0}
goals:
  flee_$what: {for: ${rows}, wants: safe, priority: ${priority}}
`;
    const after = edited(
      text("[{what: dogs}, {what: cats}]", "2 * of_$what"),
      variable("of_dogs"),
      "exact",
    );
    expect(after).toBe(
      text(
        "[{what: dogs, priority: next}, {what: cats, priority: of_cats}]",
        "2 * $priority",
      ).replace("of_dogs", "next"),
    );
    expectValid(after);
    expect(edited(text("[{what: of_dogs}]", "$what"), variable("of_dogs"), "exact")).toMatch(
      "{for: [{what: of_dogs, priority: next}], wants: safe, priority: $priority}",
    );
  });

  test("leaves shared rows, aliases and merges shared", () => {
    const template = `facts:
  has_$item: {for: &shop [{item: axe, urge: @}], start: false}
blackboard: {@: 0.0}
goals:
  get_$item: {for: *shop, wants: has_$item, priority: $urge}
  a: &base {wants: has_axe, priority: @}
  b: {<<: *base, note: fear}
  c: {<<: &inline {wants: has_axe, when: @ > 0}}
  d: {<<: [*inline, *base]}
trees:
  t: {root: &pause {wait: @}}
  u: {root: *pause}
`;
    expectValid(renames(template, "fear", variable("fear")));
  });

  test("does not reach through an alias to a parameter of the same name", () => {
    const text = (name: string, root: string) => `blackboard: {${name}: 0.0}
trees:
  t: {root: &pause {wait: ${name}}}
  u: {parameters: {fear: 1.0}, root: ${root}}
`;
    expect(edited(text("fear", "*pause"), variable("fear"), "exact")).toBe(
      text("next", "{wait: fear}"),
    );
  });

  test("leaves text alone", () => {
    const template = `blackboard: {@: 0.0, mood: {start: fear}}
channels: {chat: text}
trees:
  t:
    root:
      sequence:
        - set: mood = "fear"
        - send: {channel: chat, payload: fear}
        - shout: I have no fear
        - play: {clip: fear, volume: @ / 2.5}
        - play: {clip: laughter, volume: @}
`;
    expectValid(renames(template, "fear", variable("fear")));
    const named =
      "blackboard: {@: text}\ntrees: {t: {root: {subtree: u}}, u: {root: {say: {mood: @}}}}";
    renames(named, "u", variable("u"));
  });

  test("keeps text that spells the new name from being bound to it", () => {
    const before =
      "blackboard: {a: text}\ntrees: {t: {root: {sequence: [{set: a = b}, {say: {mood: b}}]}}}";
    expect(edited(before, variable("a", "b"), "exact")).toBe(
      'blackboard: {b: text}\ntrees: {t: {root: {sequence: [{set: b = "b"}, {say: {mood: {text: b}}}]}}}',
    );
  });

  test("finds a name however its accents were saved", () => {
    renames("blackboard: {@: 0}\ntrees: {t: {root: {wait: @}}}", "\u00e9", variable("\u00e9"));
    const mixed = "blackboard: {\u00e9: 0}\ntrees: {t: {root: {wait: e\u0301}}}";
    expect(edited(mixed, variable("\u00e9"))).toMatch("{wait: next}");
  });
});

describe("renaming a state", () => {
  test("reaches its transitions, and all text that can get into the machine's variable", () => {
    const template = `blackboard: {state: {start: @}, wanted: {start: @}, other: {start: hunt}}
channels: {order: text}
trees:
  go: {parameters: {to: {default: @}}, root: {set: state = to}}
  put: {parameters: {out: {type: text, accepts: variable}}, root: {set: out = @}}
  t:
    root:
      sequence:
        - set: state = @
        - set: state = '@'
        - set: {variable: state, value: {text: @}}
        - set: state = wanted
        - set: wanted = order
        - send: {channel: order, payload: @}
        - subtree: {tree: go, to: @}
        - subtree: {tree: put, out: state}
        - set: other = hunt
        - say: hunt
machines:
  m:
    variable: state
    start: @
    states: {rest: {update: {set: state = "@"}}, @: }
    transitions: [{from: [@, rest], to: @, after: either}]
  n: {variable: other, states: {hunt: }}
`;
    expectValid(renames(template, "hunt", state("hunt")));
  });

  test("keeps the name text where it would be read as something else", () => {
    const before = `blackboard: {state: {start: a}, on: text}
machines: {m: {variable: state, states: {a: {update: {set: state = a}}}}}`;
    const after = edited(before, state("a", "on"), "exact");
    expect(after).toMatch("state: {start: on, type: text}");
    expect(after).toMatch('set: state = "on"');
    expectValid(after);
  });

  test("spares another machine's state in the same variable, or refuses if it cannot tell", () => {
    const template = `blackboard: {state: text}
machines:
  m: {variable: state, states: {@: {update: {set: state = @}}}}
  n: {variable: state, states: {a: {update: {set: state = a}}}}
`;
    renames(template, "a", state("a"));
    const unclear = `${template.replaceAll("@", "a")}trees: {t: {root: {set: state = a}}}`;
    expect(() => edited(unclear, state("a"))).toThrow(/"n" has a state "a"/);
  });
});

test("renaming a tree reaches rows, and text that swaps a subtree", () => {
  const template = `blackboard: {style: {start: @}, other: {start: t}}
actions:
  do_$what: {for: [{what: t, how: @}], behavior: $how}
trees:
  @: {root: {wait: 1}}
  u: {root: {sequence: [{set: style = @}, {set: other = t}]}}
  v: {root: {subtree: {tree: style, one_of: [@, u]}}}
`;
  expectValid(renames(template, "t", (file) => renameDefinition(file, KINDS, TREE, "next")));
  const { root } = parse(template.replaceAll("@", "t"));
  expect(() => renameDefinition(root, KINDS, TREE, "style")).toThrow(/the variable "style"/);
});

test("renaming a parameter leaves the argument to a swapped tree that has it too", () => {
  const text = (name: string, passed: string) => `blackboard: {style: {start: t}}
trees:
  t: {parameters: {${name}: 1}, root: {wait: ${name}}}
  u: {parameters: {p: 1}, root: {wait: p}}
  v: {root: {subtree: {tree: style, one_of: [t, u], ${passed}}}}
`;
  const after = edited(
    text("p", "p: 2"),
    (it) => renameParameter(it, KINDS, TREE, "p", "q"),
    "exact",
  );
  expect(after).toBe(text("q", "p: 2, q: 2"));
  expectValid(after);
});

test.each([
  "examples/monster/monster.yaml",
  "examples/robot_guard/robot_guard.yaml",
  "tests/formats/every_key.yaml",
])(
  "every name in %s can be changed and changed back, and the library accepts each step",
  async (path) => {
    const text = projectFile(path);
    const address = await new Folder().serve("a.yaml", "--stock");
    const ask = async (route: string, body?: string) => {
      const headers = { "X-Token": address.searchParams.get("token") ?? "" };
      return (
        await fetch(new URL(`/api/${route}`, address), {
          headers,
          body,
          method: body ? "POST" : "GET",
        })
      ).json();
    };
    const session: Session = await ask("session");
    const kinds = new Map(session.kinds.map((kind) => [kind.name, kind]));
    const errors = async (body: string) => ((await ask("check", body)) as Check).report.errors;
    const { root } = parse(text);
    type Named = [string, (file: y.Value, from: string, to: string) => y.Value];
    const names = [
      ...variablesOf(root).map(
        ({ name }): Named => [name, (file, a, b) => renameVariable(file, kinds, a, b)],
      ),
      ...definitionsOf(root).flatMap((place): Named[] => {
        const definition = y.get(root, ...definitionPath(place));
        return [
          [place.name, (file, name, to) => renameDefinition(file, kinds, { ...place, name }, to)],
          ...stateNames(definition).map(
            (name): Named => [name, (file, a, b) => renameState(file, kinds, place, a, b)],
          ),
          ...parametersOf(definition).map(
            ({ name }): Named => [name, (file, a, b) => renameParameter(file, kinds, place, a, b)],
          ),
        ];
      }),
    ];
    expect(names.length).toBeGreaterThan(3);
    for (const [name, rename] of names) {
      const after = edited(text, (file) => rename(file, name, "next"), "exact");
      expect(await errors(after), name).toEqual([]);
      expect(edited(after, (file) => rename(file, "next", name), "exact")).toBe(text);
    }
  },
);
