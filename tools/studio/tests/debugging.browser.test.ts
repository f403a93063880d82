import { expect, test } from "vitest";
import { centerOf, open, Studio } from "./support/browser";
import { Folder } from "./support/server";

const SMITH = `facts: {ore: 2, bars: 0, alarm: false, hidden: false, gems: 0, hour: 0}
timers:
  clock: {every: 1, effects: [hour += 1]}
  thief: {every: 2, when: [hour == 2], effects: [ore = 0]}
  raid: {every: 11, effects: [alarm]}
actions:
  stoke: {duration: 5, needs: [bars == 0], effects: [bars = 1]}
  smelt: {duration: 9, committed: true, needs: [bars == 1, ore >= 2], effects: [ore -= 2, bars = 2]}
  dig: {duration: 1, needs: [ore < 2], effects: [ore += 2]}
  hide: {duration: 5, effects: [hidden]}
  count: {needs: [hidden], effects: [gems += 1, hour += 0]}
goals:
  work: {wants: [bars == 2], priority: 1}
  flee: {when: [alarm], wants: [hidden], priority: 10}
  dream: {when: [hour >= 7], wants: [bars == 3], priority: 20}
`;

async function debug(text = SMITH) {
  const folder = new Folder({ "a.yaml": text });
  folder.run("goap", "simulate", "a.yaml", "--for=30s", "--trace=a.trace");
  return { folder, studio: await Studio.open(await folder.serve("a.trace")) };
}

test("the buttons above the timeline take real clicks, and Follow ends playing", async () => {
  const folder = new Folder();
  folder.run("robot_guard");
  const studio = await Studio.open(await folder.serve("robot_guard.trace", "--stock"));
  const click = async (name: string) =>
    studio.page.mouse.click(...(await centerOf(studio.button(name))));
  await click("Previous decision");
  const before = await studio.field("Time").inputValue();
  await click("Previous decision");
  await click("Next decision");
  expect(await studio.field("Time").inputValue()).toBe(before);
  await studio.sees("patrol", studio.page.getByLabel("Legend"));
  await studio.field("Time").fill("9000000");
  await studio.shoot("debugger-robot");
  await click("Play");
  await studio.button("Pause").waitFor();
  await click("Follow");
  await studio.button("Play").waitFor();
  expect(await studio.button("Follow").getAttribute("aria-pressed")).toBe("true");
});

test("the reasons are the goal's own, with the need that broke", async () => {
  const { studio } = await debug();
  await studio.field("Time").fill("12000000");
  await studio.sees(/flee\s*waits for a committed step/, studio.panel("Goals"));
  await studio.sees(
    'At 0:05.00, planned work at cost 2, starting with dig: the old plan no longer works ("smelt" needs "ore >= 2")',
    studio.panel("Plan"),
  );
  await studio.field("Time").fill("16000000");
  await studio.sees(/dream\s*has no plan/, studio.panel("Goals"));
});

test("a fact has a history, and events are searched and filtered", async () => {
  const { studio } = await debug();
  const log = studio.panel("What happened");
  await studio.field("Kind of event").selectOption("trouble");
  expect(await log.locator(".event").allInnerTexts()).toEqual([
    expect.stringContaining("no plan for dream"),
  ]);
  await studio.field("Kind of event").selectOption("");
  await studio.field("Search the events").fill("smelt comp");
  await log.getByText("smelt completed").click();
  await studio.sees("0:15.00 /");
  await studio.field("Search the events").fill("");

  await studio.panel("Facts").getByText("ore", { exact: true }).click();
  await studio.sees(
    /15.00\s*ore = 0.*06.00\s*ore = 2.*02.00\s*ore = 0/s,
    studio.panel("History of ore"),
  );
  await studio.page.getByLabel("ore over time").waitFor();
  await studio.shoot("debugger-history");
});

test("all events of a busy instant can be seen", async () => {
  const { studio } = await debug(`facts: {n: 0, m: 0}
actions: {a: {needs: [n == m], effects: [n += 1]}, b: {needs: [n > m], effects: [m += 1]}}
goals: {g: {wants: [m >= 50]}}`);
  await studio.page.getByText("Show more").click();
  await studio.sees("chose g", studio.panel("What happened"));
});

test("it says that a trace is missing, empty or cut off, and when the server is gone and back", async () => {
  const { folder } = await debug();
  const whole = folder.read("a.trace");
  folder.write("b.yaml", "facts: {a: 0}\n");
  const address = await folder.serve("b.yaml", "--trace", "typo.trace");
  const studio = await Studio.open(address);
  await studio.sees("There is no file typo.trace");
  folder.write("typo.trace", "");
  await studio.sees("typo.trace is empty");
  folder.write("typo.trace", whole.slice(0, -20));
  await studio.sees("cut off in the middle of a line");
  folder.write("typo.trace", whole);
  await studio.page.locator(".player .problem").waitFor({ state: "detached" });

  await folder.stop();
  await studio.sees("does not answer", studio.page.locator(".player"));
  const again = await folder.serve("b.yaml", "--trace", "typo.trace", "--port", address.port);
  await studio.type("New address", again.href);
  await studio.page.locator(".player .problem").waitFor({ state: "detached" });
});

test("a tree with stock nodes is run", async () => {
  const { studio } = await open(
    `blackboard: {foe: entity}
trees:
  round:
    root:
      sequence:
        - wander: {stops: 2}
        - {force_success: , do: {find_nearest: {tags: foe, into: foe}}}
        - stay: {seconds: 99}
`,
    "--stock",
  );
  await studio.button("Run").click();
  await studio.sees(/wander.*stay/s, studio.page.getByLabel("Legend"));
  await studio.page.locator(".map .body").waitFor();
});
