import { viteSingleFile } from "vite-plugin-singlefile";
import { defineConfig } from "vitest/config";

// Waits are for conditions, so these only bound a failure on a machine that is very busy.
const PATIENCE = 120_000;

export default defineConfig({
  plugins: [viteSingleFile()],
  logLevel: "warn",
  build: {
    outDir: "../../build/studio",
    emptyOutDir: true,
    reportCompressedSize: false,
    // React Flow's "use client" means nothing here.
    rollupOptions: { onwarn: (log, warn) => log.code !== "MODULE_LEVEL_DIRECTIVE" && warn(log) },
  },
  test: {
    include: ["tests/**/*.test.ts"],
    testTimeout: PATIENCE,
    hookTimeout: PATIENCE,
    expect: { poll: { timeout: PATIENCE / 2 } },
  },
});
