import { sameName } from "./expression";

const RESERVED = ["and", "or", "not", "true", "false", "none"];
const NAME = /^[\p{L}_][\p{L}\p{M}\p{N}_]*$/u;

/** Throws unless a new name can be found again in expressions, and is free. */
export function requireName(name: string, taken: readonly string[]): void {
  if (!NAME.test(name)) throw new Error("A name has letters, digits and _, and no digit first.");
  if (taken.some((it) => sameName(it, name))) throw new Error(`"${name}" is taken.`);
}

/** The same for a name that stands in arguments and expressions. */
export function requireOperandName(name: string, taken: readonly string[]): void {
  if (RESERVED.includes(name)) throw new Error(`"${name}" has a meaning in expressions.`);
  requireName(name, taken);
}

export function freshName(stem: string, taken: readonly string[]): string {
  let name = stem;
  for (let number = 2; taken.includes(name); number++) name = `${stem}_${number}`;
  return name;
}
