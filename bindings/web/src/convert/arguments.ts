// Checks what the game passes, since plain JavaScript may pass anything. Each check takes the
// value and what to call it in an error.

import { GoapError } from "../error.js";
import type { Vec3, Whole } from "../types.js";
import { GOAP_ZERO } from "../wasm/declarations.js";
import { suggestion } from "./suggestion.js";

export type Check<T> = (value: unknown, name: string) => T;

function describe(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.slice(0, 40));
  if (typeof value === "function") return "a function";
  if (typeof value !== "object" || value === null) return String(value);
  const type = value.constructor?.name ?? "Object";
  return `${/^[AEIO]/.test(type) ? "an" : "a"} ${type}`;
}

export function mismatch(name: string, expected: string, value: unknown): GoapError {
  return new GoapError("bad_argument", `${name} must be ${expected}, not ${describe(value)}`);
}

export function unknownName(noun: string, name: string, where: string, known: readonly string[]) {
  const message = `unknown ${noun} ${JSON.stringify(name)} in ${where}${suggestion(name, known)}`;
  return new GoapError("not_found", message);
}

export const flag: Check<boolean> = (value, name) => {
  if (typeof value === "boolean") return value;
  throw mismatch(name, "true or false", value);
};

/** Any number but NaN. */
export const number: Check<number> = (value, name) => {
  if (typeof value === "number" && !Number.isNaN(value)) return value;
  throw mismatch(name, "a number", value);
};

export const finite: Check<number> = (value, name) => {
  if (Number.isFinite(value)) return value as number;
  throw mismatch(name, "a finite number", value);
};

export const notNegative: Check<number> = (value, name) => {
  if (typeof value === "number" && value >= 0) return value;
  throw mismatch(name, "a number of at least 0", value);
};

export function integer(least: number, most: number): Check<number> {
  return (value, name) => {
    const given = value as number;
    if (Number.isInteger(given) && given >= least && given <= most) return given;
    throw mismatch(name, `a whole number from ${least} to ${most}`, value);
  };
}

export const entity = integer(0, Number.MAX_SAFE_INTEGER);
export const index = integer(0, 2 ** 31 - 1);

export const whole: Check<Whole> = (value, name) => {
  if (Number.isSafeInteger(value)) return value as number;
  if (typeof value === "bigint" && BigInt.asIntN(64, value) === value) return value;
  throw mismatch(name, "a whole number of 64 bits, which past 2^53 takes a bigint", value);
};

/** A count, where `Infinity` is the largest. */
export const count: Check<bigint> = (value, name) => {
  if (value === Number.POSITIVE_INFINITY) return 2n ** 63n - 1n;
  if (whole(value, name) < 0) throw mismatch(name, "at least 0", value);
  return BigInt(value as Whole);
};

/** The most work that a call may do. The library would take 0 for no limit. */
export const limit: Check<bigint> = (value, name) => {
  const given = count(value, name);
  if (given === 0n) throw mismatch(name, "at least 1", value);
  return given;
};

/** For a field in which 0 stands for the default. */
export function orZero<T extends Whole>(check: Check<T>): Check<T | number> {
  return (value, name) => check(value, name) || GOAP_ZERO;
}

export const amount = orZero(notNegative);

const LAST_SECOND = 2 ** 61 / 1e6;

export const seconds: Check<number> = (value, name) => {
  if (typeof value === "number" && value >= 0 && value < LAST_SECOND) return value;
  throw mismatch(name, "from 0 to 2.3e12 seconds", value);
};

/** From seconds. */
export const microseconds: Check<bigint> = (value, name) =>
  BigInt(Math.round(seconds(value, name) * 1e6));
export const span = orZero(microseconds);

/** C would cut text at a NUL, and UTF-8 has no place for half of a surrogate pair. */
export const text: Check<string> = (value, name) => {
  if (typeof value !== "string") throw mismatch(name, "a string", value);
  const at = value.search(/[\0\p{Surrogate}]/u);
  if (at < 0) return value;
  const what = value[at] === "\0" ? "a NUL" : "half of a surrogate pair";
  throw new GoapError("bad_argument", `${name} has ${what} at index ${at}`);
};

export const expression: Check<string> = (value, name) =>
  typeof value === "number" ? String(finite(value, name)) : text(value, name);

export function listOf<T>(check: Check<T>): Check<T[]> {
  return (value, name) => {
    if (!Array.isArray(value) && !ArrayBuffer.isView(value))
      throw mismatch(name, "an array", value);
    return Array.from(value as unknown[], (each, i) => check(each, `${name}[${i}]`));
  };
}

/** One text or an array of them. */
export const texts: Check<string[]> = (value, name) =>
  typeof value === "string" ? [text(value, name)] : listOf(text)(value, name);

/** The same, as the library takes a list. */
export const commaList: Check<string> = (value, name) => texts(value, name).join(", ");

/** An object that maps names to values. A `Map` or a promise would seem to be empty. */
export const record: Check<Record<string, unknown>> = (value, name) => {
  const plain = typeof value === "object" && value !== null;
  if (
    plain &&
    !(Symbol.iterator in value) &&
    !("then" in value && typeof value.then === "function")
  ) {
    return value as Record<string, unknown>;
  }
  throw mismatch(name, "a plain object", value);
};

export function entriesOf<T>(check: Check<T>): Check<[string, T][]> {
  return (value, name) =>
    Object.entries(record(value, name)).map(([key, each]) => [
      text(key, name),
      check(each, `${name}.${key}`),
    ]);
}

export const point: Check<Vec3> = (value, name) => {
  const { x, y, z } = (value ?? {}) as Vec3;
  if (isCoordinate(x) && isCoordinate(y) && isCoordinate(z)) return { x, y, z };
  throw mismatch(name, "a point with a finite x, y and z", value);
};

const isCoordinate = (value: unknown) =>
  typeof value === "number" && Number.isFinite(Math.fround(value));

export function callback<F>(): Check<NonNullable<F>> {
  return (value, name) => {
    if (typeof value === "function") return value as unknown as NonNullable<F>;
    throw mismatch(name, "a function", value);
  };
}

export function instanceOf<T>(type: abstract new (...parameters: never[]) => T): Check<T> {
  return (value, name) => {
    if (value instanceof type) return value;
    throw mismatch(name, `an instance of ${type.name}`, value);
  };
}

/** Gives the number of one of an enum's names. */
export function oneOf(numbers: Readonly<Record<string, number>>): Check<number> {
  return (value, name) => {
    if (Object.hasOwn(numbers, text(value, name))) return numbers[value as string] as number;
    throw unknownName("value", value as string, name, Object.keys(numbers));
  };
}

export function nameOf<N extends string>(numbers: Readonly<Record<N, number>>, number: number): N {
  for (const name in numbers) if (numbers[name] === number) return name;
  throw new RangeError(`the library gave the number ${number}, which has no name`);
}

type Checks = Record<string, Check<unknown>>;
type Checked<C extends Checks, R extends keyof C> = { [K in keyof C]?: ReturnType<C[K]> } & {
  [K in R]: ReturnType<C[K]>;
};

/** An object with only these keys. One whose value is undefined counts as absent. */
export function options<C extends Checks, R extends keyof C & string = never>(
  checks: C,
  ...required: R[]
): Check<Checked<C, R>> {
  const known = Object.keys(checks);
  return (value, name) => {
    const given = record(value, name);
    const checked: Record<string, unknown> = {};
    for (const key in given) if (!known.includes(key)) throw unknownName("key", key, name, known);
    // By the known keys, since a class's methods are not enumerable.
    for (const key of known) {
      const each = given[key];
      if (each === undefined && !required.includes(key as R)) continue;
      const result = (checks[key] as Check<unknown>)(each, `${name}.${key}`);
      checked[key] = result === each && typeof each === "function" ? each.bind(given) : result;
    }
    return checked as Checked<C, R>;
  };
}

/** For a value that is checked once its type is known. */
export const anything: Check<unknown> = (value) => value;

export const bitIf = (set: boolean | undefined, bit: number): number => (set ? bit : 0);
