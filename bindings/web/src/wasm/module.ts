// The module's exports and memory, of which a thread has one.

import { GoapError } from "../error.js";
import type { Functions } from "./declarations.js";

export interface Exports extends Functions {
  memory: WebAssembly.Memory;
  _initialize: () => void;
  malloc: (size: number) => number;
  free: (address: number) => void;
  goap_web_callbacks: () => number;
}

function refusing<T extends object>(error: () => GoapError): T {
  return new Proxy({} as T, {
    get() {
      throw error();
    },
  });
}

const notStarted = () => new GoapError("refused", "goap has not started; await init() first");

export let wasm = refusing<Exports>(notStarted);
export let broken: GoapError | undefined;

// Both are replaced when the memory grows. So nothing may allocate or call the library between
// naming one and using it, as in `view.setUint32(at, allocate(4))`.
export let view = refusing<DataView>(notStarted);
export let bytes = refusing<Uint8Array>(notStarted);

let memory: WebAssembly.Memory;

export function renewViews(): void {
  view = new DataView(memory.buffer);
  bytes = new Uint8Array(memory.buffer);
}

export function attach(exports: Exports): void {
  wasm = exports;
  memory = exports.memory;
  renewViews();
}

/** Refuses all further calls, since the library's state can no longer be trusted. */
export function markBroken(cause: unknown): GoapError {
  const reason = cause instanceof Error ? cause.message : String(cause);
  const message = `goap has stopped (${reason}); start the page or the worker anew`;
  broken ??= new GoapError("broken", message, { cause });
  const error = broken;
  wasm = refusing(() => error);
  return error;
}
