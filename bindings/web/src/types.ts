import type { BigNumber } from "./big-number.js";

/** A whole number of 64 bits. The library gives a bigint only past `Number.MAX_SAFE_INTEGER`. */
export type Whole = number | bigint;

/** The game's own number for something in its world, up to `Number.MAX_SAFE_INTEGER`. 0 is none. */
export type Entity = number;

export interface Vec3 {
  x: number;
  y: number;
  z: number;
}

export type Target = Entity | Vec3;

/** The value of a fact, a variable, a parameter or a payload. A choice is its option's name. */
export type Value = boolean | Whole | string | BigNumber | Vec3 | readonly Value[];

/** As in a domain file. */
export type ValueType =
  | "flag"
  | "choice"
  | "whole"
  | "real"
  | "big"
  | "text"
  | "point"
  | "entity"
  | `list of ${"flags" | "wholes" | "reals" | "texts" | "points" | "entities"}`;

/** Conditions as in a domain file, all of which must hold: `["not hurt", "gold >= 5"]`. */
export type Conditions = string | readonly string[];
