import { startOnce, type WasmSource } from "./wasm/init.js";

export * from "./library.js";

// Vite's server moves a package's code into a cache, where only the package's name finds the file.
export function init(source?: WasmSource): Promise<void> {
  return startOnce(() => source ?? new URL("goap-wasm/goap.wasm", import.meta.url));
}
