// Memory for a call's arguments and results. It is a stack, so that a callback's own calls leave
// those of the outer call alone.

import { GoapError } from "../error.js";
import { broken, bytes, view, wasm } from "./module.js";

const STACK_SIZE = 1 << 16;
const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

let top = 0;
let end = 0;
/** The blocks that did not fit on the stack. */
const spilled: number[] = [];

/** Memory that lasts until it is freed. */
export function allocateLasting(size: number): number {
  const address = size < 2 ** 31 ? wasm.malloc(size) : 0;
  if (address === 0) throw new GoapError("refused", `there is no memory for ${size} bytes`);
  bytes.fill(0, address, address + size);
  return address;
}

export function openScratch(): void {
  top = allocateLasting(STACK_SIZE);
  end = top + STACK_SIZE;
}

/** Frees all that `work` allocates. */
export function scoped<T>(work: () => T): T {
  const mark = top;
  const blocks = spilled.length;
  try {
    return work();
  } finally {
    top = mark;
    while (spilled.length > blocks && !broken) wasm.free(spilled.pop() as number);
  }
}

/** Memory that lasts until the scope ends, for a result. */
export function reserve(size: number): number {
  const address = top;
  if (size < end - top - 8) {
    top += (size + 7) & ~7;
    return address;
  }
  const block = allocateLasting(size + 1);
  spilled.push(block);
  return block;
}

/** The same, zeroed. */
export function allocate(size: number): number {
  const address = reserve(size);
  // Most structs are so small that `fill` costs more to call than this takes.
  if (size > 128) bytes.fill(0, address, address + size);
  else for (let i = 0; i < size; i += 4) view.setUint32(address + i, 0);
  return address;
}

export function storeBytes(data: Uint8Array): number {
  const address = reserve(data.length);
  bytes.set(data, address);
  return address;
}

export function storeText(text: string): number {
  const room = 3 * text.length;
  const address = reserve(room + 1);
  const { written = 0 } = encoder.encodeInto(text, bytes.subarray(address, address + room));
  bytes[address + written] = 0;
  return address;
}

/** An array of entries of `size` bytes, each of which `write` fills in. */
export function storeArray<T>(
  items: ArrayLike<T>,
  size: number,
  write: (address: number, item: T, index: number) => void,
): number {
  const address = allocate(items.length * size);
  for (let i = 0; i < items.length; ++i) write(address + i * size, items[i] as T, i);
  return address;
}

export function loadArray<T>(
  address: number,
  count: number,
  size: number,
  read: (address: number) => T,
): T[] {
  const items: T[] = [];
  for (let i = 0; i < count; ++i) items.push(read(address + i * size));
  return items;
}

export function loadText(address: number, end = bytes.indexOf(0, address)): string {
  return address === 0 ? "" : decoder.decode(bytes.subarray(address, end));
}

export const loadU32 = (address: number): number => view.getUint32(address, true);
export const loadU64 = (address: number): bigint => view.getBigUint64(address, true);
export const loadF64 = (address: number): number => view.getFloat64(address, true);
export const loadTextAt = (address: number): string => loadText(loadU32(address));
export const writeU32 = (address: number, n: number): void => view.setUint32(address, n, true);
export const writeU64 = (address: number, n: bigint): void => view.setBigUint64(address, n, true);

/** A number if that is exact, or else a bigint. */
export function loadWhole(address: number): number | bigint {
  const near = view.getInt32(address + 4, true) * 2 ** 32 + view.getUint32(address, true);
  return Number.isSafeInteger(near) ? near : view.getBigInt64(address, true);
}

export function writeWhole(address: number, whole: number | bigint): void {
  if (typeof whole === "bigint") {
    view.setBigInt64(address, whole, true);
  } else {
    view.setUint32(address, whole >>> 0, true);
    view.setInt32(address + 4, Math.floor(whole / 2 ** 32), true);
  }
}
