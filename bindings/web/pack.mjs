// Lays out the npm package in build/web, from src/ and the module that scripts/web has built.

import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const at = (path) => fileURLToPath(new URL(path, import.meta.url));
const out = at("../../build/web");
const entry = (name) => `./${name}.js`;

await build({
  entryPoints: ["browser", "development", "node"].map((name) => at(`src/${name}.ts`)),
  outdir: out,
  chunkNames: "library",
  bundle: true,
  splitting: true,
  format: "esm",
  target: "es2022",
  external: ["node:*"],
  // Errors name the classes, and a stack trace should be readable.
  minifySyntax: true,
});
cpSync(at("../../build/plugin/web/dist/goap.wasm"), `${out}/goap.wasm`);
cpSync(at("../../build/plugin/web/dist/licenses"), `${out}/licenses`, { recursive: true });
cpSync(at("../../docs/platforms/web.md"), `${out}/README.md`);

const [, version] = readFileSync(at("../../CMakeLists.txt"), "utf8").match(/goap VERSION (\S+)/);
const manifest = {
  name: "goap-wasm",
  version,
  description: "Goal-oriented action planning for games",
  license: "MIT",
  type: "module",
  engines: { node: ">=18.18" },
  sideEffects: false,
  types: "./types/browser.d.ts",
  exports: {
    ".": {
      types: "./types/browser.d.ts",
      node: entry("node"),
      development: entry("development"),
      default: entry("browser"),
    },
    "./goap.wasm": "./goap.wasm",
  },
};
writeFileSync(`${out}/package.json`, `${JSON.stringify(manifest, null, 2)}\n`);
