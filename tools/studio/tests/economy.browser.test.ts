import { expect, test } from "vitest";
import { open, Studio } from "./support/browser";
import { bakery } from "./support/files";
import { Folder } from "./support/server";

test("rates, caps and derived values follow what is tried, and each step and wait", async () => {
  const { studio } = await open(bakery());
  const [plan, derived] = [studio.panel("Plan"), studio.panel("Derived")];
  await studio.field("Allow prestige").click();
  await studio.sees("rate 0.0, cap 5000", studio.panel("Facts at the start"));
  await studio.sees(/^15\.0$/, derived.getByLabel("price_oven"));

  await studio.type("n_oven", "8");
  await studio.type("jars", "1");
  await studio.sees("rate 4.0, cap 10000", studio.panel("Facts at the start"));
  await studio.sees(/^45\.8853$/, derived.getByLabel("price_oven"));
  await plan.getByRole("button", { name: /^wait 7\.72\d+ s/ }).click();
  await studio.sees(/^45\.8853$/, studio.panel("Facts after step 1").getByLabel("cookies"));
  await studio.box("facts/cookies").and(studio.page.locator(".lit")).waitFor();
  await plan.getByRole("button", { name: "buy_oven" }).first().click();
  await studio.sees("rate 4.5, cap 10000", studio.panel("Facts after step 2"));
  await studio.sees(/^52\.7681$/, derived.locator(".changed").getByLabel("price_oven"));
});

test("a big value can be tried, but only in a big fact", async () => {
  const { studio } = await open(`facts: {stars: {type: big, start: 1e1000}, dust: 0.0}
derived: {third: stars / 3}
actions: {burn: {needs: [stars >= 1e2000], effects: [stars -= 1e2000, dust += 1]}}
goals: {ash: {wants: [dust >= 1]}}
`);
  const plan = studio.panel("Plan");
  await studio.sees("3.3333e999", studio.panel("Derived"));
  await studio.type("stars", "3e2000");
  await studio.sees("stars = 2e2000", plan);
  await studio.type("dust", "1e2000");
  await studio.sees("too large", plan.locator(".problem"));
});

test("an economy is edited, and all else stays as it was", async () => {
  const before = bakery().replace("start: 0, rate", "start: 1.50e+1000, rate");
  const { folder, studio } = await open(before);
  const select = (name: string) =>
    studio.page.locator(".lists").getByText(name, { exact: true }).click();

  await select("jars");
  await studio.type("cap", "20");
  await select("baked");
  await studio.type("sum", "2 * n_$b * $gives");
  await select("price_farm");
  await studio.sees("From the template price_$b", studio.panel("price_farm"));
  await select("income");
  await studio.type("is", "bakd");
  await studio.sees('did you mean "baked"', studio.panel("income").locator(".faulty"));
  await studio.type("is", "baked");
  await select("open_box");
  await studio.type("outcome 2 chance", "0.02");
  await studio.button("Remove outcome 1").click();
  await studio.type("Add to outcomes", "jars += 1");
  await select("prestige");
  await studio.type("Add to keep", "jars");
  await studio.box("goals/bakery").click();
  await studio.field("once").click();
  await studio.save();

  expect(folder.read("a.yaml")).toBe(
    before
      .replace("jars: 0", "jars: {start: 0, cap: 20}")
      .replace("sum: n_", "sum: 2 * n_")
      .replace(/income: baked.*/, "income: baked")
      .replace(/.*random.*\n/, "")
      .replace(
        "0.01, effects: [gems += 1]}",
        "0.02, effects: [gems += 1]}\n      - {effects: [jars += 1]}",
      )
      .replace("lifetime, gems]", "lifetime, gems, jars]")
      .replace(", once: true", ""),
  );
  expect(folder.run("goap", "check", "a.yaml")).toMatch("is valid");
});

test("a reset is turned on, keeps facts, and is turned off", async () => {
  const before = "facts: {gold: 0}\nactions: {quit: {cost: 2}}\n";
  const { folder, studio } = await open(before);
  const saved = async () => {
    await studio.save();
    return folder.read("a.yaml");
  };
  await studio.button("quit").click();
  await studio.field("reset").click();
  await studio.type("Add to keep", "gold");
  expect(await saved()).toBe(before.replace("2", "2, reset: {keep: [gold]}"));
  await studio.button("Remove keep 1").click();
  expect(await saved()).toBe(before.replace("2", "2, reset: true"));
  await studio.field("reset").click();
  expect(await saved()).toBe(before);
});

test("an argument can be bound to a derived value", async () => {
  const before = `${bakery()}trees: {t: {root: {wait: 1}}}\n`;
  const { folder, studio } = await open(before);
  await studio.box("top").click();
  await studio.field("Bind seconds").selectOption("price_oven");
  await studio.save();
  expect(folder.read("a.yaml")).toBe(before.replace("wait: 1", "wait: price_oven"));
  expect(await studio.problems()).not.toMatch("error");
});

test("the debugger shows derived values, waits and big numbers", async () => {
  const folder = new Folder({ "a.yaml": bakery() });
  const big = "lifetime=1.23456789e1000";
  folder.run("goap", "simulate", "a.yaml", "--for=1m", "--online", "--set", big, "--trace=a.trace");
  const studio = await Studio.open(await folder.serve("a.trace"));
  await studio.field("Time").fill("1000000");
  await studio.sees("wait 34.5 s", studio.panel("Plan").locator(".now"));
  await studio.sees(/price_oven\s*17\.25/, studio.panel("Derived"));
  await studio.sees(/lifetime\s*1\.2346e1000/, studio.panel("Facts"));
  await studio.field("Time").fill("40000000");
  await studio.sees(/price_oven\s*19\.8375/, studio.panel("Derived"));
});
