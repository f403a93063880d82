// All that the module asks of its host.

import { callbackImports } from "./callbacks.js";
import { bytes, renewViews } from "./module.js";
import { loadText, loadU32, writeU32 } from "./scratch.js";

const WASI_NOT_SUPPORTED = 52;

let unfinishedLine = "";

/** The library writes only as it aborts. */
function writeToConsole(_file: number, parts: number, count: number, written: number): number {
  let total = 0;
  for (let part = parts; part < parts + 8 * count; part += 8) {
    unfinishedLine += loadText(loadU32(part), loadU32(part) + loadU32(part + 4));
    total += loadU32(part + 4);
  }
  const lines = unfinishedLine.split("\n");
  unfinishedLine = lines.pop() ?? "";
  for (const line of lines) console.error(line);
  writeU32(written, total);
  return 0;
}

/** The C library aborts at its start unless it is told that the environment is empty. */
function measureEnvironment(count: number, size: number): number {
  writeU32(count, 0);
  writeU32(size, 0);
  return 0;
}

function exit(code: number): never {
  throw new Error(`it exited with the code ${code}`);
}

/** Unicode's NFC, whose tables the engine has anyway. */
function compose(text: number, size: number, out: number, capacity: number): number {
  const composed = new TextEncoder().encode(loadText(text, text + size).normalize("NFC"));
  if (composed.length <= capacity) bytes.set(composed, out);
  return composed.length;
}

export function imports(): WebAssembly.Imports {
  const wasi: WebAssembly.ModuleImports = {
    fd_write: writeToConsole,
    environ_sizes_get: measureEnvironment,
    environ_get: () => 0,
    proc_exit: exit,
  };
  return {
    env: { emscripten_notify_memory_growth: renewViews, emscripten_asm_const_int: () => 0 },
    wasi_snapshot_preview1: new Proxy(wasi, {
      get: (known, name: string) => known[name] ?? (() => WASI_NOT_SUPPORTED),
    }),
    host: { compose, ...callbackImports() },
  };
}
