import { appendFileSync } from "node:fs";
import { expect, test } from "vitest";
import { Studio } from "./support/browser";
import { projectFile } from "./support/files";
import { Folder } from "./support/server";

async function explore(name: string) {
  const before = projectFile(`tests/data/game/${name}`);
  const folder = new Folder({ [name]: before });
  const studio = await Studio.open(await folder.serve(name));
  return { before, folder, studio, plan: studio.panel("Plan") };
}

test("the plan follows facts, switches and edits", async () => {
  const { before, folder, studio, plan } = await explore("fighter.yaml");
  await studio.sees("clear_enemies costs 6", plan);
  await plan.getByRole("button", { name: "attack_nearest_enemy ×3" }).click();
  await studio.sees("0", studio.panel("Facts after step 1").getByLabel("enemy_count"));
  await plan.getByRole("button", { name: "attack_nearest_enemy ×3" }).click();

  await studio.field("health_low").click();
  await studio.sees("survive costs 1", plan);
  await studio.sees("flee", plan.getByRole("list", { name: "Steps" }));
  await studio.field("Allow flee").click();
  await studio.sees(/Why survive has no plan.*flee/s, plan);
  await studio.field("Allow flee").click();
  await studio.type("enemy_count", "101");
  await studio.sees("101", plan.locator(".problem"));
  await studio.type("enemy_count", "");

  await studio.box("actions/flee").click();
  await studio.type("Add to needs", "helth_low");
  await studio.sees('did you mean "health_low"', studio.panel("flee").locator(".faulty"));
  await studio.button("Remove needs 2").click();
  await studio.type("cost", "enemy_count + 1");
  await studio.sees("survive costs 4", plan);
  await studio.save();
  expect(folder.read("fighter.yaml")).toBe(before.replace("cost: 1", "cost: enemy_count + 1"));
});

test("the colony can be explored", async () => {
  const { folder, studio, plan } = await explore("colony.yaml");
  const cost = (...options: string[]) =>
    JSON.parse(folder.run("goap", "plan", "colony.yaml", "--json", ...options)).cost;
  await studio.sees(`order0 costs ${cost()},`, plan);
  await studio.field("Find a name").fill("tailor_good14");
  await studio.field("tailor_good14").click();
  await studio.sees(`order0 costs ${cost("--set", "tailor_good14=true")},`, plan);
  await studio.button("Whole domain").click();
  await studio.button("tailor_good14").click();
  await studio.sees("true", studio.box("facts/tailor_good14"));
});

test("a trace of the fighter is scrubbed", async () => {
  const folder = new Folder();
  folder.run("idle_fighter");
  const frames = folder
    .read("idle_fighter.trace")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const fleeing = frames.find((frame) => frame.action === "flee").time;
  const studio = await Studio.open(await folder.serve("idle_fighter.trace"));
  const chosen = studio.panel("Goals").locator(".chosen");
  const body = studio.page.locator(".map .body");

  await studio.field("Time").fill(String(fleeing));
  await studio.sees(/survive.*10/, chosen);
  await studio.sees(
    /flee.*dropped clear_enemies: something more urgent came up/,
    studio.panel("Plan"),
  );
  await studio.sees(/health_low\s*true/, studio.panel("Facts"));
  const there = await body.getAttribute("transform");

  const { x = 0, y = 0 } = (await studio.field("Time").boundingBox()) ?? {};
  await studio.drag([x + 600, y + 30], [x - 20, y + 30]);
  await studio.sees(/health_low\s*false/, studio.panel("Facts"));
  await studio.sees("0:00.02 /");
  expect(await body.getAttribute("transform")).not.toBe(there);
});

test("a trace is followed while it is written, with running nodes and drawing", async () => {
  const folder = new Folder();
  folder.run("robot_guard");
  const whole = folder.read("robot_guard.trace");
  const cut = whole.indexOf("\n", whole.indexOf('"robot/1/1/4"')) + 1;
  const studio = await Studio.open(await folder.serve("live.trace"));
  await studio.sees(/There is no file .*live.trace/);

  folder.write("live.trace", whole.slice(0, cut + 10));
  const running = studio.page.locator(".react-flow__node.running");
  await studio.sees("attack", running.and(studio.box("top/1/1/4")));
  await studio.page.locator(".map .shape").first().waitFor({ state: "attached" });

  appendFileSync(folder.path("live.trace"), whole.slice(cut + 10));
  await studio.sees("patrol", running.and(studio.box("top/3/3")));
  expect(await running.count()).toBe(4);
});
