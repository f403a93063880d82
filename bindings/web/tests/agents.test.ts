import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { AgentType, BigNumber, Crowd, Domain, stepsText } from "goap-wasm";
import { expect, inject, test } from "vitest";
import { read, root } from "./support/files";
import { at, expectError, play, spawn, WOODCUTTER } from "./support/library";

test("an agent plans, acts and says what it does", () => {
  const { crowd, agent } = spawn(WOODCUTTER);
  const events = play(crowd, 9);
  expect(events.slice(0, 3).map((each) => each.kind)).toEqual([
    "goal_chosen",
    "plan_made",
    "step_started",
  ]);
  expect(events[1]).toMatchObject({
    agent,
    goal: "earn",
    action: "chop",
    times: 10,
    value: 11,
    reason: "new_goal",
  });
  expect(`${events[2]}`).toContain("chop");
  expect(agent.info()).toMatchObject({
    goal: "earn",
    action: "chop",
    stepElapsed: 1,
    stepDuration: 4,
    time: 9,
  });
  expect(stepsText(agent.plan())).toBe("chop x8, sell");
  expect(agent.completed("chop")).toBe(2);
  expect(agent.explain()).toContain('"earn"');
  expect(crowd.advance(0.25).events).toEqual([]);
});

test("values keep their types", () => {
  const { agent } = spawn(`
facts: {on: false, at: {one_of: [camp, forest]}, n: 0, x: 0.5, cash: {type: big}}
derived: {ratio: x / n}
blackboard: {name: text, home: point, path: list of points, foe: entity}
moods: {fear: {}}`);
  const values = {
    on: true,
    at: "forest",
    n: 2n ** 53n + 1n,
    x: 0.1,
    name: "Zoë 🐝",
    home: at(1.5),
    path: [at(1), at(2)],
    foe: 7,
  };
  expect(agent.get("ratio")).toBeUndefined();
  for (const [name, value] of Object.entries(values)) {
    agent.set(name, value);
    expect(agent.get(name)).toEqual(value);
  }
  agent.add("cash", BigNumber.parse("1e1000"));
  expect([`${agent.getBig("cash")}`, agent.getText("at"), agent.getNumber("x")]).toEqual([
    "1e1000",
    "forest",
    0.1,
  ]);
  expect([agent.evaluate("x < 1"), agent.mood("fear")]).toEqual([true, 0]);
  expectError("not_found", 'did you mean "forest"', () => agent.set("at", "forst"));
  expectError("refused", '"n"', () => agent.set("n", -1));
  expectError("bad_argument", "derived value", () => agent.set("ratio", 1));
  expectError("bad_argument", "seconds, not NaN", () => agent.crowd.advance(Number.NaN));
});

test("a shop quotes, taps and tells the wait", () => {
  const { agent } = spawn(`
facts: {gold: {start: 75.0, rate: mills}, mills: 0}
actions: {build: {needs: ["gold >= 10 * pow(2, mills)"], effects: ["gold -= 10 * pow(2, mills)", mills += 1]}}`);
  const { times, prices } = agent.quoteTaps("build");
  expect([times, prices.gold.toNumber(), agent.quoteTaps("build", 2).times]).toEqual([3, 70, 2]);
  expect(agent.timeUntil("gold >= 76")).toBe(Number.POSITIVE_INFINITY);
  expect([
    agent.tap("build"),
    agent.tapMany("build"),
    agent.canTap("build"),
    agent.tap("build"),
  ]).toEqual([true, 2, false, false]);
  expect(agent.timeUntilReady("build")).toBe(25);
  agent.reset(["mills"]);
  expect([agent.get("gold"), agent.get("mills")]).toEqual([75, 3]);
});

test("an order stands until it is met or canceled, and a pause stops the clock", () => {
  const { crowd, agent } = spawn(WOODCUTTER);
  const order = agent.order({ wants: "wood >= 50", priority: 5, keepWhile: "gold == 0" });
  play(crowd, 1);
  expect([agent.orders(), agent.info().goal]).toEqual([[order], "order 1"]);
  expect([agent.cancelOrder(order), agent.cancelOrder(order)]).toEqual([true, false]);
  agent.pause();
  play(crowd, 2);
  expect(agent.info()).toMatchObject({ time: 1, paused: true });
  agent.resume();
  play(crowd, 1);
  agent.stop();
  expect(agent.info()).toMatchObject({ time: 2, goal: undefined });
});

test("a catch-up in slices has the result of playing, and a summary", () => {
  const content = `${WOODCUTTER}  first: {wants: [gold >= 1], once: true, priority: 1}
timers: {tax: {every: 1000, effects: [gold -= 1000000]}}
away: {limit: 4500}`;
  const [played, away] = [spawn(content), spawn(content)];
  played.crowd.advance(4500);
  let summary = away.crowd.catchUp(5000, 3);
  expect(summary.finished).toBe(false);
  while (!summary.finished) summary = away.crowd.catchUp(0, 3);
  expect(away.agent.get("gold")).toBe(played.agent.get("gold"));
  expect(summary).toMatchObject({
    elapsed: 4500,
    forfeited: 500,
    tallies: [
      { action: "chop", completed: 1000 },
      { action: "sell", completed: 100, failed: 0 },
    ],
    reached: [{ goal: "first" }],
    skipped: [{ timer: "tax", firings: 4 }],
    problems: [expect.stringContaining("tax")],
  });
  expect(away.agent.reached("first")).toBe(true);
});

test("a crowd's save brings back its agents and groups", () => {
  const type = new AgentType(new Domain(WOODCUTTER.replace("gold: 0", "gold: {shared: true}")));
  const crowd = new Crowd();
  const group = crowd.addGroup(type);
  crowd.add(group, { entity: 4 });
  crowd.add(group, { entity: 5 });
  crowd.memo = "noon";
  play(crowd, 45);

  const later = new Crowd();
  later.addType(type);
  const stranger = later.add(type, { entity: 9 });
  expectError("bad_content", /./, () => later.restore(crowd.save().slice(0, 99)));
  expect(later.restore(crowd.save())).toEqual([]);
  const [first, second] = later.agents();
  expect([first.entity, second.entity, first.get("gold"), later.memo]).toEqual([4, 5, 50, "noon"]);
  expect(first.group).toBe(second.group);
  expectError("bad_handle", "destroyed", () => stranger.get("gold"));
  expect(later.advance(4).events[0].agent).toBe(first);
  later.remove(first.group);
  expect(later.agents()).toEqual([]);
});

test("after a reload, names and earlier events are still right", () => {
  const { crowd, agent } = spawn(WOODCUTTER);
  agent.tap("chop");
  const patched = new AgentType(
    new Domain(
      WOODCUTTER.replace("{wood", "{fame: 7, wood").replace("actions:", "actions:\n  nap: {}"),
    ),
  );
  expect(crowd.reload(patched)).toEqual([]);
  expect([agent.type, agent.get("wood"), agent.get("fame")]).toEqual([patched, 1, 7]);
  expect(crowd.advance(0).events[0]).toMatchObject({ kind: "tapped", action: "chop" });
  expect(crowd.catchUp(4).tallies).toMatchObject([{ type: patched, action: "chop" }]);
});

test("a budget and levels of detail spread the turns", () => {
  const crowd = new Crowd({
    levels: [{ distance: 10 }, { every: 5 }],
    distance: (entity) => entity,
    ignoredEvents: ["goal_chosen"],
  });
  const type = new AgentType(new Domain(WOODCUTTER));
  const agents = [1, 2, 50].map((entity) => crowd.add(type, { entity }));
  crowd.setViewers([at(0)]);
  crowd.setBudget({ agents: 1 });
  agents[1].hurry();
  const frame = crowd.advance(1);
  expect(frame).toMatchObject({ turns: 1, time: 1 });
  expect(frame.events[0]).toMatchObject({ kind: "plan_made", entity: 2 });
  play(crowd, 6);
  expect(agents.map((each) => each.info().level)).toEqual([0, 0, 1]);
});

test("a save goes on here as it does in the native library, and back", () => {
  const file = "examples/idle_tycoon/farm.yaml";
  const path = join(inject("outside"), "farm.json");
  const native = (...words) =>
    execFileSync(root("build/dev/bin/goap"), ["simulate", root(file), "--save", path, ...words]);
  const { crowd, agent } = spawn(read(file));
  native("--for", "20m");
  expect(agent.restore(readFileSync(path, "utf8"))).toEqual([]);
  crowd.catchUp(1200);
  const here = agent.save();
  native("--for", "20m", "--load", path);
  expect(JSON.parse(here)).toEqual(JSON.parse(readFileSync(path, "utf8")));

  writeFileSync(path, here);
  native("--for", "1h", "--load", path);
  crowd.catchUp(3600);
  expect(JSON.parse(agent.save())).toEqual(JSON.parse(readFileSync(path, "utf8")));
});
