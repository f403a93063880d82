import { BigNumber } from "../big-number.js";
import * as check from "../convert/arguments.js";

/** The text of a file in YAML or JSON, or a plain object with the same keys. */
export type Content = string | object;

/** `JSON.stringify` would drop a function, turn NaN into null and refuse a bigint. */
function json(value: unknown, name: string, within: readonly unknown[]): string {
  if (typeof value === "string") return JSON.stringify(check.text(value, name));
  if (value === null || typeof value === "boolean" || typeof value === "bigint") return `${value}`;
  if (value instanceof BigNumber) return JSON.stringify(value);
  if (typeof value === "number") {
    // Written out, a number past 2^53 would pass for an exact whole one.
    return Math.abs(check.finite(value, name)) < 2 ** 53 ? `${value}` : value.toExponential();
  }
  if (within.includes(value)) throw check.mismatch(name, "free of cycles", value);
  const path = [...within, value];
  if (Array.isArray(value)) {
    return `[${Array.from(value, (each, i) => json(each, `${name}[${i}]`, path)).join(", ")}]`;
  }
  const indent = `\n${"  ".repeat(path.length)}`;
  const entries = Object.entries(check.record(value, name))
    .filter(([, each]) => each !== undefined)
    .map(
      ([key, each]) => `${indent}${json(key, name, path)}: ${json(each, `${name}.${key}`, path)}`,
    );
  return `{${entries.join(",")}}`;
}

export const contentText: check.Check<string> = (value, name) =>
  typeof value === "string" ? check.text(value, name) : json(check.record(value, name), name, []);
