import { openBigNumbers } from "../big-number.js";
import { mismatch } from "../convert/arguments.js";
import { GoapError } from "../error.js";
import { openInstance } from "./calls.js";
import { GOAP_VERSION } from "./declarations.js";
import { imports } from "./imports.js";
import { attach, type Exports } from "./module.js";
import { openScratch } from "./scratch.js";

/** `goap.wasm`: its address, a response with it, its bytes or a compiled `WebAssembly.Module`. */
export type WasmSource = string | object;

let started: Promise<void> | undefined;

/** @internal */
export function startOnce(source: () => unknown): Promise<void> {
  started ??= start(source).catch((error) => {
    started = undefined;
    throw error;
  });
  return started;
}

async function compile(source: unknown): Promise<WebAssembly.Module> {
  if (source instanceof WebAssembly.Module) return source;
  if (source instanceof ArrayBuffer || ArrayBuffer.isView(source)) {
    return WebAssembly.compile(source as BufferSource);
  }
  const response =
    typeof source === "string" || source instanceof URL ? await fetch(source) : source;
  if (!(response instanceof Response)) {
    throw mismatch("the source", "an address, a response, bytes or a module", source);
  }
  const type = response.headers.get("Content-Type");
  // Many servers answer with their front page for a file that they lack.
  if (!response.ok || type?.startsWith("text/html")) {
    const answer = `${response.status}, ${type}`;
    throw new GoapError("not_found", `goap.wasm is not at ${response.url} (${answer})`);
  }
  if (type === "application/wasm") return WebAssembly.compileStreaming(response);
  return WebAssembly.compile(await response.arrayBuffer());
}

async function start(source: () => unknown): Promise<void> {
  const instance = await WebAssembly.instantiate(await compile(await source()), imports());
  const exports = instance.exports as unknown as Exports;
  if (exports.goap_version?.() !== GOAP_VERSION) {
    throw new GoapError("bad_content", "the module is not the goap.wasm of this package's version");
  }
  attach(exports);
  exports._initialize();
  openScratch();
  openBigNumbers();
  openInstance();
}
