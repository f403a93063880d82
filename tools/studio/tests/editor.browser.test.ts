import { expect, test } from "vitest";
import { centerOf, open } from "./support/browser";
import { projectFile } from "./support/files";

const SMALL = `# A comment that must stay.
blackboard: {pause: 2.0}

trees:
  day:
    root:
      sequence:
        - wait: pause   # so must this
        - guard: pause > 1
          do: {subtree: nap}

  nap:
    root: {wait: 5}
`;

test("a tree is built from nothing with the mouse, saved, reloaded and run", async () => {
  const { folder, studio } = await open(undefined);
  await studio.button("Start a tree").click();
  await studio.button("New variable").click();
  await studio.field("Type of variable").selectOption("whole");
  await studio.type("start of variable", "7");

  await studio.add("sequence", [480, 460]);
  await studio.connect("root", "loose0");
  await studio.connect("top", [800, 320]);
  await studio.pick("set");
  await studio.field("variable").selectOption("variable");
  await studio.type("value", "variable + 1");
  await studio.connect("top", [800, 560]);
  await studio.pick("wait");
  await studio.field("Bind seconds").selectOption("variable");
  await studio.type("Name of variable", "laps");
  await studio.add("selector", [480, 720]);
  await studio.add("sticky note", [480, 160]);
  await studio.type("text", "Not done yet");
  expect(await studio.problems()).toMatch("No problems");
  const where = await studio.box("top/2").getAttribute("style");
  await studio.save();

  await studio.page.reload();
  await studio.sees("Wait laps s", studio.box("top/2"));
  await studio.sees("selector", studio.box("loose0"));
  await studio.sees("Not done yet", studio.box("note:0"));
  expect(await studio.box("top/2").getAttribute("style")).toContain(
    /translate\(.*?\)/.exec(where ?? "")?.[0],
  );

  folder.run("goap", "simulate", "a.yaml", "--root", "tree", "--for", "1m", "--trace", "a.trace");
  expect(folder.read("a.trace")).toMatch(
    '"running": ["tree", "tree/2"], "variables": {"laps": "8"}',
  );
  expect(folder.read("a.trace")).toMatch('"time": 8000000, "running": []');
  await studio.button("Run").click();
  await studio.box("top/2").and(studio.page.locator(".running")).waitFor();
});

test("illegal edges are refused, and the root stays", async () => {
  const { studio } = await open(`${SMALL}    editor: {loose: [{invert: sequence}, shoot]}\n`);
  await studio.button("nap").click();
  for (const [from, to, cause] of [
    ["root", "loose1", "The root has one child"],
    ["loose0", "loose1", '"invert" has one child'],
    ["loose0/1", "top", "one parent"],
    ["loose0/1", "loose0", "under itself"],
  ] as const) {
    await studio.connect(from, to);
    await studio.sees(cause, studio.page.getByRole("alert"));
  }
  expect(await studio.box("top").locator(".source").isVisible()).toBe(false);
  await studio.box("root").click();
  await studio.page.keyboard.press("Delete");
  await studio.sees("The root cannot be removed");
  expect(await studio.button("Undo").isDisabled()).toBe(true);
});

test("selecting, copying, ordering, deleting and undoing leave the rest of the file alone", async () => {
  const crlf = `\ufeff${SMALL.replaceAll("\n", "\r\n")}`;
  const { folder, studio } = await open(crlf);
  const { keyboard } = studio.page;
  const [x, y] = await centerOf(studio.box("top/2"));
  await keyboard.down("Shift");
  await studio.drag([x - 110, y - 34], [1280, y + 80]);
  await keyboard.up("Shift");
  await studio.page.locator(".selected[data-id='top/2/1']").waitFor();
  await keyboard.press("Control+c");
  await studio.box("top/2/1").dblclick();
  await studio.sees("Wait 5 s", studio.box("top"));
  await keyboard.press("Control+v");
  await studio.box("loose0/1").waitFor({ state: "attached" });
  await keyboard.press("Delete");
  await studio.box("loose0").waitFor({ state: "detached" });
  await studio.button("Saved").waitFor();

  await studio.page.getByRole("navigation", { name: "Trail" }).getByText("day").click();
  await studio.box("top").click();
  await studio.button("Move child 1 down").click();
  await studio.sees("Wait pause s", studio.box("top/2"));
  await keyboard.press("Control+z");
  await studio.sees("Wait pause s", studio.box("top/1"));
  await keyboard.press("Control+Shift+z");
  await studio.save();
  const wait = "        - wait: pause   # so must this\r\n";
  expect(folder.read("a.yaml")).toBe(crlf.replace(wait, "").replace("nap}\r\n", `nap}\r\n${wait}`));
});

test("an edge is cut, and what hung from it is kept", async () => {
  const { studio } = await open(SMALL);
  const [x, y] = await centerOf(studio.box("top/2").locator(".source"));
  await studio.page.mouse.click(x + 22, y);
  await studio.page.keyboard.press("Delete");
  await studio.sees("Run nap", studio.box("loose0"));
  expect(await studio.problems()).toMatch('"guard" has no child');
  await studio.connect("top/2", "loose0");
  await studio.button("Arrange").click();
  // The text is again as it was, so there is nothing to save.
  await studio.button("Saved").waitFor();
});

test("a machine gets a state and a transition, and errors show where they are", async () => {
  const before = projectFile("examples/monster/monster.yaml");
  const { folder, studio } = await open(before, "--stock");
  await studio.connect("attack", [880, 720]);
  await studio.pick("final state");
  await studio.type("name", "dead");
  await studio.button("Open update").click();
  await studio.connect("root", [700, 460]);
  await studio.pick("walk");
  await studio.type("speed", "fast");
  await studio.sees(/unknown .*"fast"/, studio.page.locator(".faulty"));
  await studio.box("top").and(studio.page.locator(".error")).waitFor();
  await studio.type("speed", "2");
  await studio.save();
  expect(folder.run("goap", "check", "a.yaml", "--stock")).toMatch("is valid");
  const added = / {6}dead:\n {8}final: true\n( {8}.*\n)+|.*to: dead, after: success}\n/g;
  expect(folder.read("a.yaml").match(added)).toHaveLength(2);
  expect(folder.read("a.yaml").replace(added, "")).toBe(before);
});

test("a file that has changed on disk loses neither side's work", async () => {
  const { folder, studio } = await open(SMALL);
  await studio.type("start of pause", "3.0");
  folder.write("a.yaml", SMALL.replace("wait: 5", "wait: 6"));
  await studio.button("Save").click();
  await studio.button("Keep both").click();
  await studio.button("Saved").waitFor();
  const both = SMALL.replace("wait: 5", "wait: 6").replace("2.0", "3.0");
  expect(folder.read("a.yaml")).toBe(both);

  await studio.type("start of pause", "4.0");
  folder.write("a.yaml", both.replace("3.0", "5.0"));
  await studio.button("Save").click();
  await studio.sees("the same lines");
  expect(folder.read("a.yaml")).toMatch("5.0");
  await studio.button("Save mine").click();
  await studio.button("Saved").waitFor();
  expect(folder.read("a.yaml")).toMatch("4.0");
  await studio.button("Undo").click();
  await expect.poll(() => studio.field("start of pause").inputValue()).toBe("5.0");
});

test("a file that cannot be shown says why, and is shown once it is mended", async () => {
  const { folder, studio } = await open("trees: [1\nfacts: {}\n");
  await studio.sees(/cannot be shown.*line 2/);
  folder.write("a.yaml", Buffer.from(`\ufeff${SMALL}`, "utf16le"));
  await studio.sees("only UTF-8");
  folder.write("a.yaml", SMALL);
  await studio.sees("Wait pause s", studio.box("top/1"));
});

test("names and notes are text, never markup", async () => {
  const markup = "<b id=marked>bold</b>";
  const tree = {
    root: { [markup]: markup, note: markup },
    editor: { notes: [{ text: markup, position: [0, 99] }] },
  };
  const { studio } = await open(JSON.stringify({ trees: { t: { ...tree, note: markup } } }));
  await studio.sees(markup, studio.box("note:0"));
  await studio.box("top").click();
  await studio.sees(markup, studio.panel(markup));
  expect(await studio.page.locator("#marked").count()).toBe(0);
});

test("a tree of 500 nodes can be edited", async () => {
  const branch = `        - sequence:\n${"            - wait: 1\n".repeat(19)}`;
  const before = `trees:\n  big:\n    root:\n      selector:\n${branch.repeat(25)}`;
  const { folder, studio } = await open(before);
  await studio.sees("+19", studio.box("top/13"));
  await studio.box("top/13").dblclick();
  await studio.box("top/13/10").click();
  await studio.type("seconds", "9");
  const [x, y] = await centerOf(studio.box("top/13/10"));
  await studio.drag([x, y], [x + 200, y]);
  await studio.save();
  expect(folder.read("a.yaml").replace(/wait: 9\n +position: .*/, "wait: 1")).toBe(before);

  // A folded branch goes as a whole, and the open one stays open under its new number.
  await studio.box("top").click();
  await studio.panel("Children, in order").getByRole("button").first().click();
  await studio.page.keyboard.press("Delete");
  await studio.save();
  expect(folder.read("a.yaml").match(/wait:/g)).toHaveLength(24 * 19);
  await studio.page.locator(".react-flow__controls-fitview").click();
  await studio.sees("Wait 9 s", studio.box("top/12/10"));
});
