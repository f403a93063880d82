import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { root } from "./files";

declare module "vitest" {
  interface ProvidedContext {
    outside: string;
  }
}

/** Copies the example out of the checkout, and installs the packed package there, as a game would. */
export default function setup({ provide }) {
  const outside = mkdtempSync(join(tmpdir(), "goap-web-"));
  cpSync(root("examples/web_idle"), outside, {
    recursive: true,
    filter: (path) => !/node_modules|dist$/.test(path),
  });
  writeFileSync(join(outside, "package.json"), '{"type": "module"}');
  execFileSync("npm", ["install", "--offline", "--no-audit", root("build/web/goap.tgz")], {
    cwd: outside,
  });
  symlinkSync(root("bindings/web/node_modules/vite"), join(outside, "node_modules/vite"));
  provide("outside", outside);
  return () => rmSync(outside, { recursive: true });
}
