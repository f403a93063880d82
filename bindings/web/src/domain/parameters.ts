// The declarations of a behavior's parameters and state.

import { BigNumber } from "../big-number.js";
import * as check from "../convert/arguments.js";
import { VALUE_TYPES, writeValue } from "../convert/values.js";
import type { Entity, Target, ValueType, Vec3, Whole } from "../types.js";
import * as c from "../wasm/declarations.js";
import { writeU32 } from "../wasm/scratch.js";
import type { ValueWriter } from "../wasm/structs.js";

interface ByType {
  flag: boolean;
  whole: Whole;
  real: number;
  big: BigNumber;
  text: string;
  point: Vec3;
  entity: Entity;
  target: Target;
  "list of flags": boolean[];
  "list of wholes": Whole[];
  "list of reals": number[];
  "list of texts": string[];
  "list of points": Vec3[];
  "list of entities": Entity[];
}

/** A default, where a number is real, or the long form. A "target" is a point or an entity. */
export type Parameter =
  | boolean
  | number
  | string
  | Vec3
  | BigNumber
  | {
      type: Exclude<ValueType, "choice"> | "target";
      default?: ByType[keyof ByType];
      required?: boolean;
    };

export type Parameters = Readonly<Record<string, Parameter>>;

type ValueOf<P> = P extends { type: infer T extends keyof ByType }
  ? ByType[T]
  : P extends boolean
    ? boolean
    : P extends number
      ? number
      : P extends string
        ? string
        : P extends BigNumber
          ? BigNumber
          : Vec3;

export type ValuesOf<P extends Parameters> = { -readonly [Name in keyof P]: ValueOf<P[Name]> };

/** @internal */
export interface CheckedParameter {
  type: number;
  flags: number;
  value: ValueWriter;
}

function typeOf(value: unknown): ValueType {
  if (typeof value === "boolean") return "flag";
  if (typeof value === "string") return "text";
  if (typeof value !== "object") return "real";
  return value instanceof BigNumber ? "big" : "point";
}

/** @internal */
export const parameter: check.Check<CheckedParameter> = (value, name) => {
  const isLong = typeof value === "object" && value !== null && "type" in value;
  const long = isLong ? value : { type: typeOf(value), default: value };
  const given = check.options(
    {
      type: check.oneOf({ ...VALUE_TYPES, target: c.GOAP_NONE }),
      default: check.anything,
      required: check.flag,
    },
    "type",
  )(long, name);
  const isTarget = given.type === c.GOAP_NONE;
  const type = given.type || (typeof given.default === "number" ? c.GOAP_ENTITY : c.GOAP_POINT);
  return {
    type,
    flags: check.bitIf(isTarget, c.GOAP_TARGET) | check.bitIf(given.required, c.GOAP_REQUIRED),
    value(address) {
      if (isLong && given.default === undefined) writeU32(address + c.goap_value.at.type, type);
      else writeValue(address, type, given.default, name);
    },
  };
};
