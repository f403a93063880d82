import { text } from "../convert/arguments.js";
import { ask, loadLines } from "./calls.js";
import { wasm } from "./module.js";
import { loadTextAt, scoped, storeText } from "./scratch.js";

export const save = (handle: bigint): string => ask(loadTextAt, wasm.goap_save, handle);

export function restore(handle: bigint, json: string): string[] {
  return scoped(() => ask(loadLines, wasm.goap_restore, handle, storeText(text(json, "the save"))));
}
