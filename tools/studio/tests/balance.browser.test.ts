import { expect, test } from "vitest";
import { durationText } from "../src/ui/values";
import { open, type Studio } from "./support/browser";
import { projectFile } from "./support/files";

const MILL = `facts:
  gold: {rate: income}
  n_$b:
    for: &shop
      - {b: mill, base: 10.0, gives: 4}
      - {b: statue, base: 50.0, gives: 0}
      - {b: castle, base: 9.0e15, gives: 900}
    start: 0
derived:
  growth: 8 # Steep.
  income: 1 + built
  built: {for: *shop, sum: $gives * n_$b}
actions:
  build_$b: {for: *shop, duration: 2, effects: ["gold -= $base * pow(growth, n_$b)", n_$b += 1]}
goals:
  rich: {wants: [gold >= 1000], minimize: time, once: true, priority: 1}
  king: {wants: [n_castle >= 1], when: [n_mill >= 5], once: true}
`;

const settled = (studio: Studio) =>
  studio.panel("Game").and(studio.page.locator('[aria-busy="false"]')).waitFor();

async function balance(text: string) {
  const opened = await open(text);
  await opened.studio.button("Balance").click();
  await settled(opened.studio);
  return opened;
}

test("it tells the milestones, the waits, what is never bought, and where the agent is stuck", async () => {
  const { studio } = await balance(MILL);
  await studio.sees(
    /build_mill\s*12 s.*rich\s*2 min 20 s.*king\s*not reached/s,
    studio.panel("Milestones"),
  );
  await studio.sees(/for build_mill\s*17.6 s\s*from 12 s/, studio.panel("Longest waits"));
  await studio.sees(
    /build_statue\s*not worth it.*build_castle\s*never in reach/s,
    studio.panel("Never done"),
  );
  await studio.sees('is taken up only when "n_mill >= 5"', studio.panel("Idle since 2 min 20 s"));
  await studio.sees(/gold 32.1 K.*income 9/s, studio.page.getByLabel("Curves"));

  await studio.button("Log time").click();
  const { x = 0, y = 0 } = (await studio.page.locator("text.mark.goal").boundingBox()) ?? {};
  await studio.page.mouse.move(x - 4, y + 200);
  await studio.sees("rich", studio.page.locator(".readout"));
  await studio.shoot("balance-stuck");

  await studio.panel("Never done").getByText("build_statue").click();
  await studio.sees("From the template build_$b", studio.panel("build_statue"));
});

test("a constant is dragged over the saved file's curves, and kept", async () => {
  const { folder, studio } = await balance(MILL);
  const { x = 0, y = 0, width = 0 } = (await studio.field("Slide growth").boundingBox()) ?? {};
  await studio.drag([x + width / 2, y + 8], [x + width / 4, y + 8]);
  await studio.sees("saved: 2 min 20 s", studio.panel("Milestones"));
  expect(Number(await studio.field("growth").inputValue())).toBeLessThan(4);
  expect(await studio.page.locator("polyline.saved").count()).toBe(3);
  expect(await studio.button("Saved").isVisible()).toBe(true);

  await studio.type("growth", "2");
  await studio.type("mill.base", "5.0");
  await settled(studio);
  const flags = [
    "--const",
    "growth=2",
    "--const",
    "mill.base=5.0",
    "--until",
    "gold >= 1000",
    "--json",
  ];
  const { time } = JSON.parse(folder.run("goap", "simulate", "a.yaml", "--for", "1h", ...flags));
  await studio.sees(new RegExp(`rich\\s*${durationText(time)}`), studio.panel("Milestones"));
  await studio.button("Keep all").click();
  await studio.save();
  expect(folder.read("a.yaml")).toBe(MILL.replace("growth: 8", "growth: 2").replace("10.0", "5.0"));
  await studio.page.locator("polyline.saved").first().waitFor({ state: "detached" });

  await studio.type("growth", "much");
  await studio.sees(/This cannot be played.*much/s);
});

test("loot is shown as a spread over seeds", async () => {
  const { studio } = await balance(`facts: {gems: 0, digs: 0}
derived: {luck: 0.02}
actions: {dig: {duration: 5, effects: [digs += 1], outcomes: [{chance: luck, effects: [gems += 1]}]}}
goals:
  crown: {wants: [gems >= 5], once: true, priority: 1}
  hoard: {wants: [digs > old(digs)]}
`);
  await studio.sees("the spread of 20 seeds.");
  await studio.sees(/crown.*by luck: \d+ min.* to \d+ min/s, studio.panel("Milestones"));
  await studio.button("Log values").click();
  await studio.shoot("balance-loot");
});

test("prestiges are marked, and big numbers drawn", async () => {
  const meadow = projectFile("examples/web_idle/src/meadow.yaml").replace(
    "autoplay: false",
    "autoplay: true",
  );
  const { studio } = await open(meadow, "--max-expansions", "300000");
  await studio.button("Balance").click();
  await studio.sees(/dawn\s*\d+ min/, studio.panel("Milestones"));
  await settled(studio);
  await studio.sees("dawn", studio.page.locator("text.mark.prestige"));
  await studio.shoot("balance-meadow");
});
