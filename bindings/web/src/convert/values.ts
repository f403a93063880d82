// Between JavaScript's values and `goap_value`. A number may be whole, real or an entity, so a value
// is written as the type that its place declares.

import { BigNumber, loadBig, writeBig } from "../big-number.js";
import { GoapError } from "../error.js";
import type { Entity, Value, ValueType, Vec3 } from "../types.js";
import * as c from "../wasm/declarations.js";
import { view } from "../wasm/module.js";
import * as scratch from "../wasm/scratch.js";
import type { ValueWriter } from "../wasm/structs.js";
import * as check from "./arguments.js";

export const VALUE_TYPES: Readonly<Record<ValueType, number>> = {
  flag: c.GOAP_FLAG,
  choice: c.GOAP_CHOICE,
  whole: c.GOAP_WHOLE,
  real: c.GOAP_REAL,
  big: c.GOAP_BIG,
  text: c.GOAP_TEXT,
  point: c.GOAP_POINT,
  entity: c.GOAP_ENTITY,
  "list of flags": c.GOAP_LIST | c.GOAP_FLAG,
  "list of wholes": c.GOAP_LIST | c.GOAP_WHOLE,
  "list of reals": c.GOAP_LIST | c.GOAP_REAL,
  "list of texts": c.GOAP_LIST | c.GOAP_TEXT,
  "list of points": c.GOAP_LIST | c.GOAP_POINT,
  "list of entities": c.GOAP_LIST | c.GOAP_ENTITY,
};

export function entityOf(number: number | bigint): Entity {
  if (number >= 0 && number <= Number.MAX_SAFE_INTEGER) return Number(number);
  const exact = BigInt.asUintN(64, BigInt(number));
  throw new GoapError("refused", `the entity ${exact} is past 2^53, and no number holds it`);
}

export const loadEntity = (address: number): Entity => entityOf(scratch.loadWhole(address));

export function loadSeconds(address: number): number {
  const time = scratch.loadWhole(address);
  return typeof time === "bigint" && time >= c.GOAP_NEVER
    ? Number.POSITIVE_INFINITY
    : Number(time) / 1e6;
}

export function loadPoint(address: number): Vec3 {
  const { x, y, z } = c.goap_vec3.at;
  return {
    x: view.getFloat32(address + x, true),
    y: view.getFloat32(address + y, true),
    z: view.getFloat32(address + z, true),
  };
}

export function writePoint(address: number, { x, y, z }: Vec3): void {
  view.setFloat32(address + c.goap_vec3.at.x, x, true);
  view.setFloat32(address + c.goap_vec3.at.y, y, true);
  view.setFloat32(address + c.goap_vec3.at.z, z, true);
}

function real(value: unknown, name: string): number {
  if (typeof value !== "bigint" && !(value instanceof BigNumber)) return check.finite(value, name);
  const near = value instanceof BigNumber ? value.toNumber() : Number(value);
  if (Number.isFinite(near) && (value instanceof BigNumber || BigInt(near) === value)) return near;
  throw check.mismatch(name, "a number that a double holds exactly", value);
}

function big(value: unknown, name: string): BigNumber {
  return value instanceof BigNumber ? value : BigNumber.from(real(value, name));
}

/** One member of the union in `goap_value`, which is also an entry of a list or a bulk array. */
export interface Entry {
  size: number;
  load: (address: number) => Value;
  write: (address: number, value: unknown, name: string) => void;
}

const ENTRIES: Record<number, Entry> = {
  [c.GOAP_FLAG]: {
    size: 1,
    load: (at) => view.getUint8(at) !== 0,
    write: (at, value, name) => view.setUint8(at, check.flag(value, name) ? 1 : 0),
  },
  [c.GOAP_CHOICE]: {
    size: 4,
    load: scratch.loadU32,
    write: (at, value, name) => scratch.writeU32(at, check.index(value, name)),
  },
  [c.GOAP_WHOLE]: {
    size: 8,
    load: scratch.loadWhole,
    write: (at, value, name) => scratch.writeWhole(at, check.whole(value, name)),
  },
  [c.GOAP_REAL]: {
    size: 8,
    load: scratch.loadF64,
    write: (at, value, name) => view.setFloat64(at, real(value, name), true),
  },
  [c.GOAP_BIG]: {
    size: c.goap_big.bytes,
    load: loadBig,
    write: (at, value, name) => writeBig(at, big(value, name)),
  },
  [c.GOAP_TEXT]: {
    size: 4,
    load: scratch.loadTextAt,
    write: (at, value, name) => scratch.writeU32(at, scratch.storeText(check.text(value, name))),
  },
  [c.GOAP_POINT]: {
    size: c.goap_vec3.bytes,
    load: loadPoint,
    write: (at, value, name) => writePoint(at, check.point(value, name)),
  },
  [c.GOAP_ENTITY]: {
    size: 8,
    load: loadEntity,
    write: (at, value, name) => scratch.writeWhole(at, check.entity(value, name)),
  },
};

export const entryOf = (type: number): Entry => ENTRIES[type & ~c.GOAP_LIST] as Entry;

/** A choice comes as its option's index. */
export function loadValue(address: number): Value | undefined {
  const { at } = c.goap_value;
  const type = scratch.loadU32(address + at.type);
  if (type === c.GOAP_NONE) return undefined;
  const { size, load } = entryOf(type);
  if ((type & c.GOAP_LIST) === 0) return load(address + at.as);
  return scratch.loadArray(
    scratch.loadU32(address + at.as),
    scratch.loadU32(address + at.count),
    size,
    load,
  );
}

export function storeEntries(type: number, values: unknown, name: string): [number, number] {
  const items = check.listOf(check.anything)(values, name);
  const { size, write } = entryOf(type);
  return [
    scratch.storeArray(items, size, (at, each, i) => write(at, each, `${name}[${i}]`)),
    items.length,
  ];
}

export function writeValue(address: number, type: number, value: unknown, name: string): void {
  const { at } = c.goap_value;
  scratch.writeU32(address + at.type, type);
  if (type & c.GOAP_LIST) {
    const [list, count] = storeEntries(type, value, name);
    scratch.writeU32(address + at.as, list);
    scratch.writeU32(address + at.count, count);
  } else {
    entryOf(type).write(address + at.as, value, name);
  }
}

export function storeValue(write: ValueWriter): number {
  const address = scratch.allocate(c.goap_value.bytes);
  write(address);
  return address;
}

export const target: check.Check<ValueWriter> = (value, name) => (address) =>
  writeValue(address, typeof value === "number" ? c.GOAP_ENTITY : c.GOAP_POINT, value, name);
