import { AgentType, Crowd, Domain, Registry, World } from "goap-wasm";
import { expect, test } from "vitest";
import { at, expectError, play, spawn, WOODCUTTER } from "./support/library";

const withBehavior = (behavior) =>
  spawn(WOODCUTTER, {
    registry: new Registry().add("work", behavior),
    actions: { chop: { behavior: "work" } },
  });

test("a behavior has parameters, a saved state and one stop for each start", () => {
  const log = [];
  const registry = new Registry()
    .addCondition("above", {
      parameters: { limit: 0 },
      test: (it) => it.agent.getNumber("n") > it.arguments.limit,
    })
    .add("count", {
      parameters: { to: { type: "whole", required: true }, label: "none" },
      state: { done: 0 },
      start: (it) => log.push(`start ${it.arguments.label}`),
      update: (it) => (++it.state.done === it.arguments.to ? "success" : { until: it.time + 1 }),
      stop: (it, reason) => log.push(`${reason} at ${it.time}`),
    });
  const content =
    "{facts: {n: 2}, trees: {main: {root: {sequence: [above: {limit: 1}, count: {to: n + 2, label: a}, wait: 99]}}}}";
  const [first, second] = [0, 1].map(() => spawn(content, { registry, root: "main" }));
  play(first.crowd, 2);
  second.crowd.restore(first.crowd.save());
  play(second.crowd, 5);
  expect(log).toEqual(["start a", "succeeded at 3"]);
});

test("a check rules an action out, and an outcome replaces its effects", () => {
  let open = false;
  const sell = {
    check: () => open && { extraCost: 4 },
    outcome(it) {
      it.agent.set("wood", 0);
      it.agent.add("gold", it.random(30, 30));
      return true;
    },
  };
  const { crowd, agent } = spawn(WOODCUTTER, { actions: { sell }, checkRetry: 100 });
  expect(play(crowd, 1).map((each) => each.kind)).toContain("no_plan");
  open = true;
  agent.wake();
  expect(play(crowd, 46).find((each) => each.kind === "plan_made").value).toBe(15);
  expect(agent.get("gold")).toBe(30);
});

test("the game performs a reported step, and sets a check", () => {
  const { crowd, agent } = spawn(WOODCUTTER, { actions: { chop: { reported: true } } });
  agent.setCheck("sell", { extraCost: 2 });
  const events = play(crowd, 9);
  expect(events.find((each) => each.kind === "plan_made").value).toBe(13);
  expect(events.at(-1)).toMatchObject({ kind: "perform", action: "chop", value: 4 });
  expect([agent.get("wood"), agent.report("sell"), agent.report("chop")]).toEqual([0, false, true]);
  play(crowd, 1);
  expect(agent.get("wood")).toBe(1);
});

test("sensors, messages, commands and drawing reach the game", () => {
  const registry = new Registry().add("shout", {
    update(it) {
      it.command("say", `heard ${it.agent.get("alarm")}`);
      it.draw({ kind: "point", at: at(2), label: "here", color: 0xff0000 });
      return "running";
    },
  });
  const domain = new Domain("{facts: {a: 0, b: 0}, channels: {alarm: whole, say: text}}", {
    registry,
  });
  const sensors = [{ every: 10, sense: (it) => it.agent.add("b", 1) }];
  const crowd = new Crowd({ draws: true });
  const agent = crowd.add(
    new AgentType(domain, { root: "shout", sensors, sense: (it) => it.agent.add("a", 1) }),
  );
  agent.send("alarm", 3);
  const command = play(crowd, 1).at(-1);
  expect(command).toMatchObject({ kind: "command", channel: "say", payload: "heard 3" });
  expect(`${command}`).toContain("heard 3");
  expect([agent.get("a"), agent.get("b")]).toEqual([4, 1]);
  expect(crowd.shapes()).toMatchObject([
    { kind: "point", at: at(2), label: "here", color: 0xff0000 },
  ]);
});

test.each(["start", "update"])(
  "an error in %s fails the step, and comes out of the frame",
  (method) => {
    const error = new TypeError("the game's own");
    const stops = [];
    let fails = true;
    const { crowd, agent } = withBehavior({
      update: () => "running",
      stop: (_, reason) => stops.push(reason),
      [method]() {
        if (!fails) return "running";
        fails = false;
        throw error;
      },
    });
    expect(() => crowd.advance(1)).toThrow(error);
    expect([agent.info().time, stops]).toEqual([1, ["failed"]]);
    expect(crowd.advance(1).events.map((each) => each.kind)).toContain("step_failed");
  },
);

test("a result that means nothing is an error, as is that of an async function", () => {
  expect(() => withBehavior({ update: () => "done" }).crowd.advance(0)).toThrow(
    /work.update|several/,
  );
  const { crowd, agent } = spawn(WOODCUTTER, { actions: { chop: { check: async () => true } } });
  expect(() => crowd.advance(0.1)).toThrow(
    "the result of options.actions.chop.check must be a plain object, not a Promise",
  );
  expect(agent.plan()).toEqual([]);
});

test("a callback cannot advance its crowd, but may remove its agent or dispose the crowd", () => {
  const stops = [];
  const stop = (it, reason) => stops.push([it.agent.get("wood"), reason]);
  const removing = withBehavior({
    stop,
    update({ agent }) {
      expectError("busy", /./, () => agent.crowd.advance(1));
      agent.crowd.remove(agent);
      return "watching";
    },
  });
  expect(removing.crowd.advance(1).events.at(-1)).toMatchObject({
    kind: "goal_dropped",
    agent: removing.agent,
  });
  expect([removing.crowd.agents(), stops]).toEqual([[], [[0, "canceled"]]]);

  const { crowd } = withBehavior({
    update({ agent }) {
      agent.crowd.dispose();
      return "watching";
    },
  });
  crowd.advance(1);
  expectError("bad_handle", "the Crowd has been disposed", () => crowd.advance(1));
});

test("what a crowd needs outlasts its disposal", () => {
  const world = new World();
  const { crowd, agent, type } = spawn(WOODCUTTER, { world });
  for (const each of [type.domain, type, world]) each.dispose();
  expect(`${play(crowd, 4).at(-1)}`).toContain("chop");
  expect([crowd.catchUp(4).tallies.length, agent.get("wood")]).toEqual([1, 2]);
});
