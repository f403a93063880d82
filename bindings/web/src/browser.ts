import { startOnce, type WasmSource } from "./wasm/init.js";

export * from "./library.js";

/**
 * Starts the library on this thread, by default from the package's own `goap.wasm`. Await it before
 * anything else. Further calls do nothing, unless it has failed.
 */
export function init(source?: WasmSource): Promise<void> {
  return startOnce(() => source ?? new URL("./goap.wasm", import.meta.url));
}
