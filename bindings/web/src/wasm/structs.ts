// Reads and writes structs by their generated layouts.

import { type BigNumber, loadBig } from "../big-number.js";
import { loadEntity, loadPoint, loadSeconds, loadValue, writePoint } from "../convert/values.js";
import type { Entity, Value, Vec3, Whole } from "../types.js";
import { view } from "./module.js";
import * as scratch from "./scratch.js";

/** Writes a `goap_value` at an address. */
export type ValueWriter = (address: number) => void;

interface Written {
  u32: number;
  i32: number;
  f32: number;
  f64: number;
  u64: bigint;
  whole: Whole;
  /** Microseconds. */
  time: Whole;
  entity: Entity;
  text: string;
  point: Vec3;
  big: never;
  value: ValueWriter;
}

interface Read extends Omit<Written, "time" | "big" | "value"> {
  /** Seconds. */
  time: number;
  big: BigNumber;
  value: Value | undefined;
}

type Kind = keyof Written;

interface Layout {
  bytes: number;
  at: Record<string, number>;
  kinds: Record<string, Kind>;
}

export type Fields<L extends Layout> = {
  [F in keyof L["kinds"]]?: Written[L["kinds"][F]] | undefined;
};
export type Loaded<L extends Layout> = { -readonly [F in keyof L["kinds"]]: Read[L["kinds"][F]] };

function writeField(kind: Kind, address: number, value: never): void {
  if (kind === "u32" || kind === "i32") scratch.writeU32(address, value);
  else if (kind === "f32") view.setFloat32(address, value, true);
  else if (kind === "f64") view.setFloat64(address, value, true);
  else if (kind === "text") scratch.writeU32(address, scratch.storeText(value));
  else if (kind === "point") writePoint(address, value);
  else if (kind === "value") (value as ValueWriter)(address);
  else scratch.writeWhole(address, value);
}

const READERS: { [K in Kind]: (address: number) => Read[K] } = {
  u32: scratch.loadU32,
  i32: (address) => view.getInt32(address, true),
  f32: (address) => view.getFloat32(address, true),
  f64: scratch.loadF64,
  u64: scratch.loadU64,
  whole: scratch.loadWhole,
  time: loadSeconds,
  entity: loadEntity,
  text: scratch.loadTextAt,
  point: loadPoint,
  big: loadBig,
  value: loadValue,
};

/** Sets the struct's `size`, and those of `fields` that it has. */
export function write<L extends Layout>(layout: L, address: number, fields: Fields<L>): void {
  if (layout.at.size === 0) scratch.writeU32(address, layout.bytes);
  for (const name in fields) {
    const kind = layout.kinds[name];
    if (kind && fields[name] !== undefined) {
      writeField(kind, address + (layout.at[name] as number), fields[name] as never);
    }
  }
}

export function store<L extends Layout>(layout: L, fields: Fields<L> = {}): number {
  const address = scratch.allocate(layout.bytes);
  write(layout, address, fields);
  return address;
}

export function storeAll<L extends Layout>(layout: L, all: readonly Fields<L>[] = []): number {
  return scratch.storeArray(all, layout.bytes, (address, each) => write(layout, address, each));
}

export function load<L extends Layout>(layout: L, address: number): Loaded<L> {
  const fields: Record<string, unknown> = {};
  for (const name in layout.kinds) {
    fields[name] = READERS[layout.kinds[name] as Kind](address + (layout.at[name] as number));
  }
  return fields as Loaded<L>;
}
