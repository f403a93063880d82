import * as check from "../convert/arguments.js";
import type { Vec3 } from "../types.js";
import * as c from "../wasm/declarations.js";
import { load, store } from "../wasm/structs.js";

/** Something that a behavior draws, for debugging. */
export interface Shape {
  kind: c.ShapeKind;
  at: Vec3;
  /** The end of a line. */
  to?: Vec3;
  radius?: number;
  /** The plane of a circle. With "xyz" it is a sphere. */
  axes?: c.Axes;
  /** As 0xRRGGBB. */
  color?: number;
  /** Of a point. */
  label?: string;
}

const checkShape = check.options(
  {
    kind: check.oneOf(c.ShapeKind),
    at: check.point,
    to: check.point,
    radius: check.notNegative,
    axes: check.oneOf(c.Axes),
    color: check.integer(0, 0xffffff),
    label: check.text,
  },
  "kind",
  "at",
);

/** @internal */
export const storeShape = (shape: Shape): number => store(c.goap_shape, checkShape(shape, "shape"));

/** @internal */
export function loadShape(address: number): Required<Shape> {
  const raw = load(c.goap_shape, address);
  return {
    ...raw,
    kind: check.nameOf(c.ShapeKind, raw.kind),
    axes: check.nameOf(c.Axes, raw.axes),
  };
}
