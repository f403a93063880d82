// The short form of a `set` node, such as `gold += 1`, `not alert` or `mood = "calm"`.

import * as y from "../yaml/value";

/** Joined in this order, the parts are the text. A flag alone has no `sign` and no `value`. */
export interface Assignment {
  negation: string;
  variable: string;
  /** With the spaces around it. */
  sign: string;
  value: string;
}

export function splitAssignment(text: string): Assignment {
  const [, negation = "", variable = "", sign = "", value = ""] =
    /^(\s*(?:not\s+|!\s*)?)(.*?)(?:(\s*[-+*]?=\s*)(.*))?$/s.exec(text) ?? [];
  return { negation, variable, sign, value };
}

export const joinAssignment = ({ negation, variable, sign, value }: Assignment): string =>
  negation + variable + sign + value;

/** An argument that is this text, even if something has it as its name. */
export const literal = (text: string): y.Value => y.map([["text", y.scalar(text)]], "flow");

export function literalText(value: y.Value | undefined): string | undefined {
  const [only, other] = y.pairsOf(value);
  return only?.key === "text" && !other ? y.textOf(only.value) : undefined;
}

/** The argument that a text after `=` stands for. */
export function readOperand(text: string): y.Value {
  return /^("[^"]*"|'[^']*')$/.test(text.trim())
    ? literal(text.trim().slice(1, -1))
    : y.scalar(text);
}

/** In the quotes of `old`, where they will do. Nothing if the short form cannot say it. */
export function writeOperand(value: y.Value, old: string): string | undefined {
  if (value.kind === "scalar") return value.text;
  const text = literalText(value);
  const quotes = old.startsWith("'") ? ["'", '"'] : ['"', "'"];
  const quote = quotes.find((it) => text !== undefined && !text.includes(it));
  return quote && quote + text + quote;
}

/** The two arguments of the long form. */
export function assignmentArguments(text: string): readonly y.Entry[] {
  const { negation, variable, sign, value } = splitAssignment(text);
  const operator = sign.trim().slice(0, -1);
  const operand = /^[\p{L}\p{N}_.]+$/u.test(value) ? value : `(${value})`;
  const assigned = operator ? y.scalar(`${variable} ${operator} ${operand}`) : readOperand(value);
  return y.map([
    ["variable", y.scalar(variable)],
    ["value", sign ? assigned : y.scalar(String(negation.trim() === ""))],
  ]).entries;
}

/** The short form of arguments that assign a literal, which serves a text and an option alike. */
export function quotedAssignment(given: y.Value, old: string): y.Value | undefined {
  const [variable, value] = [y.textOf(y.get(given, "variable")), y.get(given, "value")];
  const operand = value?.kind === "map" && writeOperand(value, splitAssignment(old).value);
  return variable && operand ? y.scalar(`${variable} = ${operand}`) : undefined;
}
