import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

// Waits are for conditions, so this only bounds a failure on a machine that is very busy.
const PATIENCE = 120_000;

export default defineConfig({
  resolve: {
    alias: { "goap-wasm": fileURLToPath(new URL("../../build/web/node.js", import.meta.url)) },
  },
  test: {
    globalSetup: "tests/support/install.ts",
    server: { deps: { external: [/build\/web/] } },
    testTimeout: PATIENCE,
    hookTimeout: PATIENCE,
    expect: { poll: { timeout: PATIENCE / 2 } },
  },
});
