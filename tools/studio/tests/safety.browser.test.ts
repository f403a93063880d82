// Nothing that the user has typed, or that the file holds, is lost.

import { rmSync } from "node:fs";
import { expect, test } from "vitest";
import { open } from "./support/browser";

const FILE = `blackboard:
  pause: 2.0
  mood: {start: rest}

trees:
  day:
    root:
      set: mood = "rest"

machines:
  m:
    variable: mood
    states: {rest: , work: {update: {wait: 5}}}
`;
const THEIRS = FILE.replace("wait: 5", "wait: 6");

test("an edit goes to the action's own template, and keeps what it inherits", async () => {
  const before = `facts: {gold: 9, rested: true, has_axe: false, has_bread: false}
actions:
  sell: &work {needs: &fit [rested], effects: gold += 1}
  buy_$item: {for: [{item: axe}], needs: [*fit], effects: has_$item}
  buy_$food:
    <<: *work
    for: [{food: bread}]
    effects: has_$food
goals: {fed: {wants: [has_bread, has_axe]}}
`;
  const { folder, studio } = await open(before);
  await studio.box("actions/buy_bread").click();
  await studio.sees(/From the template buy_\$food.*needs inherited/, studio.panel("buy_bread"));
  await studio.type("Add to needs", "gold >= 2");
  await studio.box("actions/buy_axe").click();
  await studio.type("needs 1, 1", "not rested");
  await studio.save();
  expect(folder.read("a.yaml")).toBe(
    before
      .replace("*work\n", "*work\n    needs: [rested, gold >= 2]\n")
      .replace("[*fit]", "[[not rested]]"),
  );
  expect(await studio.problems()).not.toMatch("error");
});

test("quoted text is edited as text, and follows the state that it names", async () => {
  const { folder, studio } = await open(FILE);
  await studio.box("top").click();
  expect(await studio.field("value").inputValue()).toBe("rest");
  await studio.type("value", "work");
  await studio.button("m").click();
  await studio.box("work").click();
  await studio.field("name").fill("toil");
  await studio.field("note").click();
  await studio.field("note").and(studio.page.locator(":focus")).waitFor();
  await studio.save();
  expect(folder.read("a.yaml")).toBe(FILE.replace('"rest"', '"toil"').replace("work", "toil"));
});

test("text that is being typed outlasts a change on disk, even a damaged one", async () => {
  const { folder, studio } = await open(FILE);
  await studio.box("top").click();
  await studio.field("note").fill("Half a thou");
  await studio.button("Save").waitFor();
  folder.write("a.yaml", "trees: [");
  await studio.sees("has changed on disk", studio.page.getByRole("alert"));
  await studio.page.keyboard.type("ght");
  folder.write("a.yaml", THEIRS);
  await studio.page.keyboard.press("Control+s");
  await studio.button("Keep both").click();
  await studio.button("Saved").waitFor();
  expect(folder.read("a.yaml")).toBe(
    THEIRS.replace('"rest"\n', '"rest"\n      note: Half a thought\n'),
  );
});

test("a name that is refused stays in its field", async () => {
  const { studio } = await open(FILE);
  await studio.type("Name of pause", "long pause");
  await studio.sees("A name has letters");
  expect(await studio.field("Name of pause").inputValue()).toBe("long pause");
  await studio.field("Name of pause").press("Escape");
  await studio.button("Saved").waitFor();
});

test("Redo outlasts a change on disk, and does not take that change back", async () => {
  const { folder, studio } = await open(FILE);
  await studio.type("start of pause", "3.0");
  folder.write("a.yaml", THEIRS);
  await studio.button("Undo").click();
  await studio.sees("was loaded again");
  await studio.button("Redo").click();
  await studio.save();
  expect(folder.read("a.yaml")).toBe(THEIRS.replace("2.0", "3.0"));

  // Here Redo and the disk contradict each other, so the user is asked.
  await studio.type("start of pause", "4.0");
  await studio.button("Undo").click();
  folder.write("a.yaml", THEIRS.replace("2.0", "5.0"));
  await studio.button("Choose what to keep").click();
  await studio.button("Load theirs").click();
  await expect.poll(() => studio.field("start of pause").inputValue()).toBe("5.0");
  await studio.button("Undo").click();
  await expect.poll(() => studio.field("start of pause").inputValue()).toBe("4.0");
});

test("a file that is deleted stays in the page, and a damaged one is handed over", async () => {
  const { folder, studio } = await open(FILE);
  await studio.box("top").waitFor();
  rmSync(folder.path("a.yaml"));
  await studio.sees("gone from the disk");
  await studio.save();
  expect(folder.read("a.yaml")).toBe(FILE);

  await studio.type("start of pause", "3.0");
  folder.write("a.yaml", "trees: [");
  await studio.button("Save").click();
  expect(await studio.download("Save mine")).toBe("trees: [");
  await studio.button("Saved").waitFor();
  expect(folder.read("a.yaml")).toBe(FILE.replace("2.0", "3.0"));
});

test("edits can be downloaded once the server has stopped, and saved once it is back", async () => {
  const { folder, studio } = await open(FILE);
  await studio.box("top").waitFor();
  await folder.stop();
  await studio.sees("has stopped", studio.page.getByRole("alert"));
  await studio.field("start of pause").fill("3.0");
  const mine = FILE.replace("2.0", "3.0");
  expect(await studio.download("Download")).toBe(mine);

  const address = await folder.serve("a.yaml", "--port", new URL(studio.page.url()).port);
  await studio.type("New address", address.href);
  await studio.page.getByRole("alert").waitFor({ state: "detached" });
  expect(await studio.problems()).toMatch("No problems");
  await studio.save();
  expect(folder.read("a.yaml")).toBe(mine);
});
