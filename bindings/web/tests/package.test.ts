// The packed package, as a game outside the checkout has it.

import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build, createServer, preview } from "vite";
import { expect, inject, onTestFinished, test } from "vitest";
import { newProfile } from "./support/browser";
import { read, root } from "./support/files";

const outside = inject("outside");
const write = (name: string, text: string) => writeFileSync(join(outside, name), text);
const run = (program: string, ...words: string[]) =>
  execFileSync(program, words, { cwd: outside, encoding: "utf8" });
const node = (program: string) =>
  run(process.execPath, "--expose-gc", "--input-type=module", "-e", program);
const block = (name: string) => read(`build/dev/tests/docs/blocks/${name}`);
const MANUAL = { "web.top.ts": "web.top.text", "web.the-games-code.ts": "web.the-games-code.text" };

test.each(Object.entries(MANUAL))("the manual's %s prints what it shows", (code, text) => {
  expect(node(block(code))).toBe(block(text));
});

test("the manual and the example pass the type checker", () => {
  for (const code of Object.keys(MANUAL)) write(code, block(code));
  write(
    "checked.json",
    JSON.stringify({ extends: "./tsconfig.json", include: ["src", "web.*.ts"] }),
  );
  expect(run(root("bindings/web/node_modules/.bin/tsc"), "--project", "checked.json")).toBe("");
});

test("it has no install script and no dependency, and has the licenses", () => {
  const folder = join(outside, "node_modules/goap-wasm");
  expect(
    Object.keys(JSON.parse(readFileSync(join(folder, "package.json"), "utf8"))).join(),
  ).not.toMatch(/scripts|ependencies/);
  expect(readdirSync(join(folder, "licenses"))).toContain("yaml-cpp.txt");
});

test("it uses every function and callback that the module has of goap.h", () => {
  const files = readdirSync(root("bindings/web/src"), { recursive: true }).filter((name) =>
    /(?<!declarations)\.ts$/.test(name),
  );
  const source = files.map((name) => read(`bindings/web/src/${name}`)).join();
  const names = [
    ...read("bindings/web/src/wasm/declarations.ts").matchAll(/^ {2}(goap_\w+): \(/gm),
  ].map((match) => match[1]);
  expect(names.length).toBeGreaterThan(100);
  expect(names.filter((name) => !new RegExp(`\\b${name}\\b`).test(source))).toEqual([]);
});

test("using it before init says so", () => {
  const program =
    'import { Crowd } from "goap-wasm"; try { new Crowd(); } catch (error) { console.log(error.message); }';
  expect(node(program)).toBe("goap has not started; await init() first\n");
});

test("what nothing refers to is freed, and what is still in use is not", () => {
  const [early, late, calls] = JSON.parse(
    node(`
    const { instantiate } = WebAssembly;
    let memory;
    WebAssembly.instantiate = async (...given) => {
      const instance = await instantiate(...given);
      memory = instance.exports.memory;
      return instance;
    };
    const { AgentType, Crowd, Domain, init } = await import("goap-wasm");
    await init();
    let calls = 0;
    function game() {
      const crowd = new Crowd();
      // The closure refers to the crowd that has it.
      const sense = () => (calls += crowd.disposed ? 0 : 1);
      const agent = crowd.add(new AgentType(new Domain({ facts: { n: { note: "x".repeat(200000) } } }), { sense }));
      crowd.advance(1);
      return agent;
    }
    const kept = game();
    const sizes = [];
    for (let round = 0; round < 12; ++round) {
      for (let i = 0; i < 10; ++i) game();
      await new Promise(setImmediate);
      gc();
      await new Promise((go) => setTimeout(go));
      sizes.push(memory.buffer.byteLength);
    }
    calls = 0;
    kept.crowd.advance(1);
    console.log(JSON.stringify([sizes[3], sizes.at(-1), calls]));`),
  );
  expect([late, calls]).toEqual([early, 1]);
});

const PLANS = `import { Domain, init } from "goap-wasm";
export const cost = init().then(() => new Domain("{facts: {n: 0}, actions: {a: {effects: [n += 1]}}}").plan({ wants: "n >= 7" }).cost);`;

test.each(["development", "production"])(
  "it works in a Vite page and its worker, in %s",
  async (mode) => {
    mkdirSync(join(outside, mode));
    write(`${mode}/plans.js`, PLANS);
    write(`${mode}/worker.js`, 'import { cost } from "./plans.js"; cost.then(postMessage);');
    write(
      `${mode}/index.html`,
      `<script type="module">import { cost } from "./plans.js";
    const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
    worker.onmessage = async ({ data }) => { document.body.textContent = \`costs \${await cost} and \${data}\`; };</script>`,
    );
    // Vite picks the package's entry by this, which Vitest has set to "test".
    process.env.NODE_ENV = mode;
    const config = {
      root: join(outside, mode),
      configFile: false,
      logLevel: "error",
      server: { port: 0, fs: { allow: [outside] } },
      preview: { port: 0 },
    } as const;
    if (mode === "production") await build(config);
    const server =
      mode === "production" ? await preview(config) : await (await createServer(config)).listen();
    onTestFinished(() => server.close());
    const page = await (await newProfile()).newPage();
    await page.goto(server.resolvedUrls.local[0]);
    await expect.poll(() => page.textContent("body")).toBe("costs 7 and 7");
  },
);
