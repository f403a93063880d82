// Values and steps, as people read them.

import type { Step } from "../api/types";

const DECIMALS = 4;

const rounded = (digits: string): number => +(+digits).toFixed(DECIMALS);

/** Cuts a long fraction. It works on the text, since a big number fits no double. */
export function shortValue(text = ""): string {
  const [, digits, exponent] = /^(-?\d+\.\d{5,})(?:e([-+]?\d+))?$/.exec(text) ?? [];
  if (digits === undefined) return text;
  const short = rounded(digits);
  if (exponent === undefined) return String(short);
  return Math.abs(short) === 10 ? `${short / 10}e${+exponent + 1}` : `${short}e${+exponent}`;
}

export const actionOf = (step: Step | undefined): string | undefined =>
  step && "action" in step ? step.action : undefined;

export function describeStep(step: Step): string {
  if ("wait" in step) return `wait ${step.wait} s`;
  const once = "repeat" in step ? `(${step.repeat.map(describeStep).join(", ")})` : step.action;
  const text = "target" in step ? `${once} at ${step.target}` : once;
  return step.times > 1 ? `${text} ×${step.times}` : text;
}
