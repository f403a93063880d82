import { Domain, Planner, Scene, stepsText } from "goap-wasm";
import { expect, test } from "vitest";
import { read } from "./support/files";
import { at, expectError, spawn, WOODCUTTER } from "./support/library";

test.each(["guard", "guard-disabled", "smith"])("the plans of %s have their known costs", (set) => {
  const domain = new Domain(read(`tests/data/game/${set.replace("-disabled", "")}.yaml`));
  const requests = read(`tests/data/game/${set}.requests.jsonl`).trim().split("\n");
  const costs = requests
    .map((line) => domain.plan(JSON.parse(line)))
    .map((plan) => (plan.status === "found" ? plan.cost : null));
  expect(costs).toEqual(JSON.parse(read(`tests/data/game/${set}.expected.json`)).costs);
});

test("a plan has steps, a cost and a proof", () => {
  expect(
    new Domain(WOODCUTTER).plan({ goal: "earn", set: { wood: 3 }, extraCosts: { sell: 2 } }),
  ).toMatchObject({
    status: "found",
    cost: 10,
    lowerBound: 10,
    optimal: true,
    steps: [
      { kind: "action", action: "chop", times: 7, target: 0 },
      { kind: "action", action: "sell", times: 1, target: 0 },
    ],
  });
});

test("a plan starts from an agent's facts", () => {
  const { agent, type } = spawn(WOODCUTTER);
  agent.set("wood", 9);
  expect(stepsText(type.domain.plan({ wants: ["gold >= 25"], agent }).steps)).toBe("chop, sell");
});

test("counts past 2^53 are exact, and long plans have loops", () => {
  const domain = new Domain(WOODCUTTER.replace("wood: 0", "wood: {max: 10}"));
  const { steps } = domain.plan({ wants: "gold >= 250000000000000025", mode: "fast" });
  const sales = (list, passes = 1n) =>
    list.reduce((sum, step) => {
      const times = passes * BigInt(step.times);
      return (
        sum +
        (step.kind === "loop" ? sales(step.repeat, times) : step.action === "sell" ? times : 0n)
      );
    }, 0n);
  expect(sales(steps)).toBe(10000000000000001n);
});

test("a search in slices ends with the same plan, or can be stopped", () => {
  const domain = new Domain(read("tests/data/idle/tycoon.yaml"));
  const request = { wants: "gold >= 1e6", expansions: 50_000 };
  const planner = new Planner(domain);
  let plan = planner.find(request, 100);
  expect(plan.status).toBe("searching");
  while (plan.status === "searching") plan = planner.resume(100);
  expect(plan).toEqual(domain.plan(request));
  planner.find(request, 1);
  expect(planner.stop().status).not.toBe("searching");
});

test("tables are prepared in slices, saved and loaded", () => {
  const text = read("tests/data/game/guard.yaml");
  const domain = new Domain(text, { prepareLater: true });
  expect(domain.prepare(10)).toBeLessThan(1);
  expect(domain.prepare()).toBe(1);
  const tables = domain.saveTables();
  expect(new Domain(text, { tables }).warnings).toEqual(domain.warnings);
  expect(new Domain(WOODCUTTER, { tables }).warnings).toHaveLength(1);
});

test("it explains why there is no plan", () => {
  const request = { goal: "earn", disable: ["chop"] };
  const domain = new Domain(WOODCUTTER);
  expect(domain.plan(request).status).toBe("unreachable");
  expect(domain.explain(request)).toContain('"chop"');
  expect(domain.explain({ goal: "earn" }, "sell")).toContain('does use "sell"');
});

test("a plan chooses among objects", () => {
  const domain = new Domain(`
facts: {stone: 0}
kinds: {rock: {size: 1}}
actions: {haul: {at: rock, needs: [rock.size >= 2], effects: [stone += 1], removes: true}}`);
  const rock = (entity, x, size) => ({ entity, kind: "rock", position: at(x), set: { size } });
  const surroundings = new Scene(domain, {
    objects: [rock(7, 1, 1), rock(8, 5, 2), rock(9, 30, 2)],
  });
  const planner = new Planner(domain);
  expect(stepsText(planner.find({ wants: "stone >= 1", surroundings }).steps, surroundings)).toBe(
    "haul at #8",
  );
  expect(planner.explainTarget(0)).toContain("25");
});

test("a domain describes its names, with accents composed", () => {
  const domain = new Domain({
    facts: { "cafe\u0301": { one_of: ["a", "b"], start: "b", note: "<b>" }, n: 2n ** 62n + 1n },
  });
  expect(domain.names("fact")).toEqual(["caf\u00e9", "n"]);
  expect(domain.describe("fact", "caf\u00e9")).toMatchObject({
    type: "choice",
    start: "b",
    oneOf: ["a", "b"],
    note: "<b>",
  });
  expect(domain.describe("fact", "n").start).toBe(2n ** 62n + 1n);
});

test("a mistake is an error that names the place and the cause", () => {
  const broken = WOODCUTTER.replace("wood >= 10", "wod >= 10");
  expectError(
    "bad_content",
    /^a.yaml:5:31: unknown fact "wod".*did you mean "wood"/,
    () => new Domain(broken, { name: "a.yaml" }),
  );
  expectError("bad_content", /^domain:1:/, () => new Domain("facts: {a: ["));
  const domain = new Domain(WOODCUTTER);
  expectError("not_found", 'did you mean "earn"', () => domain.plan({ goal: "ern" }));
  expectError("not_found", 'unknown key "gaol" in request; did you mean "goal"', () =>
    domain.plan({ gaol: "earn" }),
  );
  expectError("bad_argument", '"wood" must be a whole number', () =>
    domain.plan({ goal: "earn", set: { wood: 1.5 } }),
  );
  expect(domain.plan({ goal: "earn" }).cost).toBe(11);
});
