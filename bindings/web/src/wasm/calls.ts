// Calls of the library, which turn its statuses into errors.

import { nameOf } from "../convert/arguments.js";
import { GoapError } from "../error.js";
import * as c from "./declarations.js";
import { broken, markBroken, wasm } from "./module.js";
import {
  allocateLasting,
  loadArray,
  loadText,
  loadTextAt,
  loadU32,
  reserve,
  scoped,
} from "./scratch.js";

export type LibraryFunction<A extends unknown[]> = (goap: number, ...parameters: A) => number;

let instance = 0;

/** What the game's callbacks have thrown during the calls that are under way. */
export const thrown: unknown[] = [];

export function openInstance(): void {
  instance = allocateLasting(c.goap_instance.bytes);
  call(wasm.goap_open);
}

/** Gives the status, and throws only what a callback threw or what has broken the library. */
export function attempt<A extends unknown[]>(to: LibraryFunction<A>, ...parameters: A): number {
  const earlier = thrown.length;
  let status: number;
  try {
    status = to(instance, ...parameters);
  } catch (trap) {
    throw markBroken(trap);
  }
  if (broken || status === c.GOAP_BROKEN) throw markBroken("it ran out of memory");
  if (thrown.length === earlier) return status;
  const errors = thrown.splice(earlier);
  throw errors.length === 1 ? errors[0] : new AggregateError(errors, "several callbacks threw");
}

/** The error of the call that has just failed, without the C function's name. */
export function errorOf(status: number): GoapError {
  const message = loadText(wasm.goap_message(instance)).replace(/^goap_\w+: /, "");
  return new GoapError(nameOf(c.Status, status) as GoapError["status"], message);
}

export function call<A extends unknown[]>(to: LibraryFunction<A>, ...parameters: A): void {
  const status = attempt(to, ...parameters);
  if (status !== c.GOAP_OK) throw errorOf(status);
}

/** False for the one status that is an answer, and no mistake. */
export function callUnless<A extends unknown[]>(
  answer: number,
  to: LibraryFunction<A>,
  ...parameters: A
): boolean {
  const status = attempt(to, ...parameters);
  if (status !== c.GOAP_OK && status !== answer) throw errorOf(status);
  return status === c.GOAP_OK;
}

/** Calls a function whose last parameter gets its result, which is no larger than a value. */
export function ask<T, A extends unknown[]>(
  read: (address: number) => T,
  to: LibraryFunction<[...A, number]>,
  ...parameters: A
): T {
  return scoped(() => {
    const result = reserve(c.goap_value.bytes);
    call<[...A, number]>(to, ...parameters, result);
    return read(result);
  });
}

/** Calls a function whose last three parameters are a buffer, its capacity and a count. */
export function askList<T, A extends unknown[]>(
  size: number,
  read: (address: number) => T,
  to: LibraryFunction<[...A, number, number, number]>,
  ...parameters: A
): T[] {
  return scoped(() => {
    const count = reserve(4);
    for (let capacity = 64; ; capacity = loadU32(count)) {
      const buffer = reserve(capacity * size);
      const status = attempt<[...A, number, number, number]>(
        to,
        ...parameters,
        buffer,
        capacity,
        count,
      );
      if (status === c.GOAP_OK) return loadArray(buffer, loadU32(count), size, read);
      if (status !== c.GOAP_SHORT_BUFFER) throw errorOf(status);
    }
  });
}

export const loadLines = (address: number): string[] =>
  loadTextAt(address).split("\n").filter(Boolean);
export const loadFlag = (address: number): boolean => loadU32(address) !== 0;
