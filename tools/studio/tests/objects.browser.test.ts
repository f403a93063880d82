import { expect, test } from "vitest";
import { Studio } from "./support/browser";
import { Folder } from "./support/server";

test("a plan names its objects, whose facts are the scene's to set", async () => {
  const folder = new Folder({
    "a.yaml": `facts: {wood: 0}
kinds: {tree: {height: 3}}
actions: {fell: {at: tree, needs: [tree.height >= 3], effects: [wood += 1], removes: true}}
goals: {firewood: {wants: [wood >= 1]}}
`,
    "scene.yaml": `objects:
  - {name: sapling, kind: tree, position: [1, 0], set: {height: 1}}
  - {name: oak, kind: tree, position: [9, 0]}
`,
  });
  const address = await folder.serve("a.yaml", "--objects", folder.path("scene.yaml"));
  const studio = await Studio.open(address);
  await studio.sees("fell at oak", studio.panel("Plan"));
  const facts = await studio.panel("Facts at the start").innerText();
  expect(facts).toContain("wood");
  expect(facts).not.toContain("tree");
});
