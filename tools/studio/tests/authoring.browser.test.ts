import { expect, test } from "vitest";
import { open, Studio } from "./support/browser";
import { bakery, projectFile } from "./support/files";
import { Folder } from "./support/server";

const select = (studio: Studio, name: string) =>
  studio.page.locator(".lists").getByText(name, { exact: true }).click();

async function add(studio: Studio, noun: string, name: string) {
  await studio.button(`New ${noun}`).click();
  await studio.page.locator('input[aria-label="name"]:focus').waitFor();
  await studio.page.keyboard.type(`${name}\n`);
  await studio.panel(name).waitFor();
}

/** Without touching the mouse again, since Enter leaves the focus on the next line. */
async function fillList(studio: Studio, key: string, ...lines: string[]) {
  await studio.field(`Add to ${key}`).click();
  await studio.page.keyboard.type(`${lines.join("\n")}\n`);
}

test("a game is built from an empty file", async () => {
  const { folder, studio } = await open(undefined);
  await studio.sees("Nothing to plan with yet");
  await studio.shoot("plans-empty");
  await add(studio, "fact", "gold");
  await add(studio, "fact", "wood");
  await add(studio, "timer", "grow");
  await fillList(studio, "effects", "wood += 1");
  await add(studio, "action", "rest");
  await fillList(studio, "expects", "wood += 1");
  await add(studio, "action", "sell");
  await fillList(studio, "effects", "wood -= 2", "gold += 5");
  await add(studio, "goal", "rich");
  await fillList(studio, "wants", "gold >= old(gold) + 30");
  await studio.sees("rich costs 18", studio.panel("Plan"));
  await studio.button("Close").click();
  await studio.sees(">= old(gold) + 30", studio.page.locator(".label"));
  await studio.sees("expects += 1", studio.page.locator(".label"));
  await studio.box("timers/grow").click();
  await studio.type("every", "10");
  await studio.shoot("plans-built");
  await studio.button("Delete grow").click();
  await studio.save();
  expect(folder.read("a.yaml")).toBe(`facts:
  gold: 0
  wood: 0
actions:
  rest:
    duration: 1
    expects: [wood += 1]
  sell:
    duration: 1
    effects: [wood -= 2, gold += 5]
goals:
  rich:
    priority: 0
    wants: [gold >= old(gold) + 30]
`);
});

test("a new file with the name of JSON is JSON", async () => {
  const folder = new Folder();
  const studio = await Studio.open(await folder.serve("new.json"));
  await studio.button("Start with a small idle game").click();
  await studio.sees(/rich costs .* It takes/, studio.panel("Plan"));
  await studio.save();
  expect(JSON.parse(folder.read("new.json")).derived.growth).toBe(1.15);
});

test("a template's rows are edited for all that share them, and its name is renamed", async () => {
  const { folder, studio } = await open(bakery());
  await select(studio, "buy_farm");
  await studio.button("Add a row").click();
  await studio.type("b of row 3", "bank");
  await studio.type("base of row 3", "9000.0");
  await studio.type("Column gives", "bakes");
  await studio.sees(/^9000\.0$/, studio.panel("Derived").getByLabel("price_bank"));
  await studio.shoot("plans-rows");
  await select(studio, "n_oven");
  await studio.type("name", `\${b}s`);
  await studio.sees("Old saves will find it");
  await studio.save();
  expect(folder.read("a.yaml")).toBe(
    `${bakery()
      .replace("gives: 8.0}", "gives: 8.0}, {b: bank, base: 9000.0, gives: 8.0}")
      .replaceAll("gives", "bakes")
      .replaceAll("n_$b", () => `\${b}s`)
      .replace(/sum: (.*)}/, 'sum: "$1"}')
      .replace(/, (\S+s \+= 1)]/, ', "$1"]')
      .replace("n_oven", "ovens")}renames:\n  n_oven: ovens\n  n_farm: farms\n`,
  );
  expect(await studio.problems()).not.toMatch("error");
});

test("kinds, jobs, moods and the rules for time away are declared", async () => {
  const { folder, studio } = await open("facts: {away: false}\n");
  await add(studio, "kind", "site");
  await studio.button("Add a fact").click();
  await studio.type("name", "wood");
  await add(studio, "action", "bring");
  await studio.field("at").selectOption("site");
  await fillList(studio, "effects", "site.wood += 1");
  await add(studio, "job", "build");
  await studio.field("at").selectOption("site");
  await fillList(studio, "wants", "site.wood >= 5");
  await fillList(studio, "then", "site.wood >= 9");
  await add(studio, "mood", "proud");
  await fillList(studio, "raised_by", "bring");
  await select(studio, "site");
  await studio.type("name", "plot");
  await select(studio, "bring");
  await studio.type("name", "haul");
  await select(studio, "Time away, renames…");
  await studio.type("away limit", "3600");
  await studio.type("away flag", "away");
  await studio.shoot("plans-objects");
  await studio.save();
  expect(folder.run("goap", "check", "a.yaml")).toMatch("is valid");
  expect(folder.read("a.yaml")).toMatch(
    /plot.wood \+= 1.*at: plot.*plot.wood >= 9.*completed: haul.*limit: 3600/s,
  );
});

const SOUND =
  "facts: {gold: 0}\nactions: {dig: {effects: [gold += 1]}}\ngoals: {g: {wants: [gold >= 1]}}\n";

test.each([
  [SOUND.replace("effects", "efects"), "effects"],
  [SOUND.replace("actions", "actoins"), "actions"],
  [SOUND.replace("gold: 0", "gold: nought"), "0"],
  [`${SOUND}timers: {t: {every: -1}}`, "1"],
  [`${SOUND}kinds: {tree: {height: {strt: 1}}}`, "start"],
  [`${SOUND}moods: {joy: {raised_by: [{completed: dg}]}}`, "dig"],
  [`${SOUND}away: {limit: lots}`, "60"],
  [`${SOUND}travel_cost: far`, "2"],
  [`${SOUND}blackboard: {foe: {type: entity, sharde: true}}`, "shared"],
  [
    `${SOUND}machines: {m: {states: {a: {}}, transitions: [{from: b, to: a, after: success}]}}`,
    "a",
  ],
])("a click on the error of case %# leads to the field that mends it", async (text, cure) => {
  const { studio } = await open(text);
  await studio.sees("1 error");
  await studio.page.locator(".problem-bar summary").click();
  await studio.page.locator(".problem-bar .item.error").click();
  await studio.page.locator("aside input:focus").fill(cure);
  await studio.page.keyboard.press("Enter");
  await expect.poll(studio.problems).not.toMatch("error");
});

test("plans show times, loops and exact counts, and large numbers can be told apart", async () => {
  const text = `facts: {ore: {max: 2}, gold: 1000000000000}
actions:
  dig: {duration: 1, effects: [ore += 1]}
  sell: {duration: 1, effects: [ore -= 2, gold += 1]}
  pray: {effects: [faith += 1]}
goals:
  rich: {wants: [gold >= 1000001000000], priority: 123457}
  holy: {wants: [faith >= 9007199254740995], priority: 123456}
`.replace("{ore:", "{faith: 0, ore:");
  const { folder, studio } = await open(text, "--mode", "fast");
  const plan = studio.panel("Plan");
  await studio.sees(/It takes 34 d 17 h.*repeat ×\d+.*123457.*123456/s, plan);
  expect(await studio.field("gold").inputValue()).toBe("1e12");
  await studio.field("Find a name").fill("hol");
  await select(studio, "holy");
  await studio.shoot("plans-loop");
  await studio.field("Goal").selectOption("holy");
  await studio.sees("pray ×9007199254740995", plan);

  folder.write("a.yaml", text.replace("holy", "pious"));
  await studio.sees("rich costs", plan);
  expect(await studio.field("Goal").innerText()).not.toMatch("holy");
});

test("no label of an arrow covers another", async () => {
  const { studio } = await open(projectFile("tests/data/idle/homestead.yaml"));
  await studio.page.locator(".steps li").first().waitFor();
  await studio.shoot("plans-labels");
  const boxes = await studio.page.locator(".label:visible").evaluateAll((all) =>
    all.map((it) => {
      const { x, y, width, height } = (it as SVGTextElement).getBBox();
      return { x, y, width, height };
    }),
  );
  expect(boxes.length).toBeGreaterThan(3);
  type Box = (typeof boxes)[0];
  const apart = (a: Box, b: Box) =>
    a.x + a.width <= b.x ||
    b.x + b.width <= a.x ||
    a.y + a.height <= b.y + 2 ||
    b.y + b.height <= a.y + 2;
  expect(boxes.filter((a, i) => boxes.some((b, j) => i < j && !apart(a, b)))).toEqual([]);
});
