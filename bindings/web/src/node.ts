import { readFile } from "node:fs/promises";
import { startOnce, type WasmSource } from "./wasm/init.js";

export * from "./library.js";

export function init(source?: WasmSource): Promise<void> {
  return startOnce(() => source ?? readFile(new URL("./goap.wasm", import.meta.url)));
}
