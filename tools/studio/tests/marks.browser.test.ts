import { rmSync } from "node:fs";
import { expect, test } from "vitest";
import { centerOf, open } from "./support/browser";

test("an illegal edge is marked where it is, whether it is drawn or in the file", async () => {
  const { studio } = await open(
    "trees: {t: {root: {sequence: [wait: 1, {wait: 2, do: {wait: 3}}]}}}\n",
  );
  await studio.page
    .locator('.react-flow__edge.error[data-id="edge:top/2/1"]')
    .waitFor({ state: "attached" });
  await studio.sees("delete the edges, and put all in a sequence");
  await studio.connect("top", "top/1");
  await studio.sees("A node has one parent", studio.page.getByRole("alert"));
  await studio.box("top/1").and(studio.page.locator(".error")).waitFor();
  await studio.shoot("trees-edge");
});

test("a typo in a loose node is marked, and mended", async () => {
  const { studio } = await open(
    "facts: {gold: 0}\ntrees: {t: {root: {wait: 1}, editor: {loose: [condition: gld > 1, wiat: 2]}}}\n",
    "--stock",
  );
  await studio.box("loose0").and(studio.page.locator(".warning")).click();
  await studio.sees('did you mean "gold"', studio.panel("condition"));
  await studio.type("condition", "gold > 1");
  await studio.box("loose1").and(studio.page.locator(".warning")).click();
  await studio.type("kind", "wait");
  await expect.poll(studio.problems).toMatch("No problems");
});

test("a transition from a misspelled state is drawn", async () => {
  const { studio } = await open(
    "machines: {m: {states: {idle: {}, hunt: {}}, transitions: [{from: idel, to: hunt, after: success}]}}\n",
  );
  await studio.box("idel").click();
  await studio.sees('did you mean "idle"', studio.panel("Transition 1"));
  await studio.shoot("trees-state");
  await studio.type("from 1", "idle");
  await studio.box("idel").waitFor({ state: "detached" });
});

test("pasted nodes land in view, and no message tells how to write YAML", async () => {
  const { studio } = await open(
    "trees:\n  far: {root: {wait: 1, position: [2000, 900]}}\n  near: {root: }\n",
  );
  await studio.page.locator(".react-flow__controls-fitview").click();
  await studio.box("top").click();
  await studio.page.keyboard.press("Control+c");
  await studio.button("near").click();
  await studio.sees("drag from the root's port", studio.panel("Tree"));
  await studio.page.keyboard.press("Control+v");
  const [x, y] = await centerOf(studio.box("loose0"));
  const root = await studio.box("root").boundingBox();
  expect([x < 970, y < 770, (root?.x ?? 0) > 244]).toEqual([true, true, true]);
});

test("a file that has just been deleted is saved again without a question", async () => {
  const { folder, studio } = await open("trees: {t: {root: {wait: 1}}}\n");
  await studio.box("top").click();
  await studio.type("seconds", "2");
  await studio.page.route("**/api/file", (route) => {
    if (route.request().method() === "PUT") rmSync(folder.path("a.yaml"), { force: true });
    return route.continue();
  });
  await studio.save();
  expect(folder.read("a.yaml")).toMatch("wait: 2");
});
