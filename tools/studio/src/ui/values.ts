// Values and steps, as people read them.

import type { Step } from "../api/types";

const DECIMALS = 4;

const rounded = (digits: string): number => +(+digits).toFixed(DECIMALS);

/** Cuts a long fraction. It works on the text, since a big number fits no double. */
export function shortValue(text = ""): string {
  const [, digits, exponent] = /^(-?\d+\.\d{5,})(?:e([-+]?\d+))?$/.exec(text) ?? [];
  if (digits === undefined) return text;
  const short = Math.abs(+digits) < 0.1 ? +(+digits).toPrecision(DECIMALS) : rounded(digits);
  if (exponent === undefined) return String(short);
  return Math.abs(short) === 10 ? `${short / 10}e${+exponent + 1}` : `${short}e${+exponent}`;
}

/** The same number in fewer characters, where it ends in many zeros: "1e12". */
export function compactValue(text: string): string {
  const [, sign, digits, zeros] = /^(-?)(\d*?[1-9])(0{6,})(?:\.0)?$/.exec(text) ?? [];
  if (digits === undefined || zeros === undefined) return text;
  const fraction = digits.length > 1 ? `.${digits.slice(1)}` : "";
  return `${sign}${digits[0]}${fraction}e${digits.length - 1 + zeros.length}`;
}

/** The base 10 logarithm, also of a number that no double holds. It is NaN for a negative one. */
export function logOf(number: number | string): number {
  const [digits, exponent = 0] = String(number).split("e");
  return Math.log10(Number(digits)) + Number(exponent);
}

const UNITS = [
  [86400, "d"],
  [3600, "h"],
  [60, "min"],
  [1, "s"],
] as const;

/** In its two largest units, such as "2 h 5 min". */
export function durationText(seconds: number): string {
  if (seconds < 59.5) return `${+seconds.toPrecision(3)} s`;
  const index = Math.min(
    2,
    UNITS.findIndex(([size]) => Math.round(seconds) >= size),
  );
  const [[size, unit], [part, smaller]] = UNITS.slice(index) as [
    [number, string],
    [number, string],
  ];
  const parts = Math.round(seconds / part);
  const rest = parts % (size / part);
  return `${Math.floor(parts / (size / part))} ${unit}${rest > 0 ? ` ${rest} ${smaller}` : ""}`;
}

export const actionOf = (step: Step | undefined): string | undefined =>
  step && "action" in step ? step.action : undefined;

export function describeStep(step: Step): string {
  if ("wait" in step) return `wait ${step.wait} s`;
  const once = "repeat" in step ? `(${step.repeat.map(describeStep).join(", ")})` : step.action;
  const text = "target" in step ? `${once} at ${step.target}` : once;
  return step.times !== 1 ? `${text} ×${step.times}` : text;
}
