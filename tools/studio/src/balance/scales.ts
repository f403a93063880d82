// Axes, and the range of a slider.

import type { Amount } from "../api/types";
import { durationText, logOf } from "../ui/values";

export interface Scale<T> {
  /** From 0 to 1. */
  share(value: T): number;
  ticks: { share: number; label: string }[];
}

const SUFFIXES = ["", "K", "M", "B", "T"];

export function amountText(amount: Amount | undefined): string {
  if (amount === null || amount === undefined) return "no value";
  if (typeof amount === "string") return amount.replace(/(\.\d\d)\d*/, "$1");
  const short = +amount.toPrecision(3);
  const group = Math.floor(Math.log10(Math.abs(short) || 1) / 3);
  if (group <= 0) return String(short);
  return group < SUFFIXES.length
    ? `${+(short / 1000 ** group).toPrecision(3)} ${SUFFIXES[group]}`
    : short.toExponential().replace("+", "");
}

/** The least of 1, 2, 5, 10 and so on that is at least `least`. */
function roundStep(least: number): number {
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2, 5].find((it) => it * power >= least) ?? 10);
}

function multiples(step: number, low: number, high: number): number[] {
  const first = Math.ceil(low / step - 1e-9);
  return Array.from(
    { length: Math.floor(high / step + 1e-9) - first + 1 },
    (_, i) => (first + i) * step,
  );
}

const least = (numbers: number[]) => numbers.reduce((a, b) => Math.min(a, b));
const most = (numbers: number[]) => numbers.reduce((a, b) => Math.max(a, b));

/** What is not positive lies at the foot of a logarithmic one. Big numbers fit no other. */
export function valueScale(
  amounts: readonly Amount[],
  logarithmic: boolean,
  ticks: number,
): Scale<Amount> {
  const logs = amounts.map((it) => logOf(it ?? 0)).filter(Number.isFinite);
  if (logs.length > 0 && (logarithmic || amounts.some((it) => typeof it === "string"))) {
    const high = Math.floor(most(logs)) + 1;
    // The crumbs that are left after a purchase must not stretch it.
    const low = Math.max(Math.floor(least(logs)), Math.min(0, high - 4));
    const share = (log: number) => Math.max(0, (log - low) / (high - low)) || 0;
    const label = (log: number) => (log < 300 ? amountText(10 ** log) : `1e${log}`);
    const step = Math.max(1, roundStep((high - low) / ticks));
    return {
      share: (it) => share(logOf(it ?? 0)),
      ticks: multiples(step, low, high).map((it) => ({ share: share(it), label: label(it) })),
    };
  }
  const numbers = [0, ...amounts.map(Number).filter(Number.isFinite)];
  const [low, high] = [least(numbers), most(numbers) > least(numbers) ? most(numbers) : 1];
  const share = (it: Amount) => (Number(it) - low) / (high - low);
  return {
    share,
    ticks: multiples(roundStep((high - low) / ticks), low, high).map((it) => ({
      share: share(it),
      label: amountText(it),
    })),
  };
}

const DAY = 86400;
const TIME_STEPS = [1, 2, 5, 10, 30, 60, 120, 300, 600, 1800, 3600, 7200, 14400, 43200, DAY];
const TIME_DECADES = [
  0.001,
  0.01,
  0.1,
  1,
  10,
  60,
  600,
  3600,
  8 * 3600,
  DAY,
  7 * DAY,
  30 * DAY,
  365 * DAY,
  3650 * DAY,
];

/** A logarithmic one reaches back five decades, as the samples do, but not below a second. */
export function timeScale(end: number, logarithmic: boolean): Scale<number> {
  const start = Math.max(end / 1e5, Math.min(1, end / 100));
  const share = (time: number) =>
    logarithmic ? Math.max(0, Math.log(time / start) / Math.log(end / start)) : time / end;
  const step = TIME_STEPS.find((it) => it >= end / 7) ?? DAY * roundStep(end / 7 / DAY);
  const times = logarithmic
    ? TIME_DECADES.filter((it) => it >= start && it <= end)
    : multiples(step, 0, end);
  return { share, ticks: times.map((it) => ({ share: share(it), label: durationText(it) })) };
}

export interface SliderScale {
  /** Places are from -1 to 1, and 0 is the file's own value. */
  text(place: number): string;
  place(text: string): number;
}

/**
 * From a tenth of the value to ten times it. Of a factor such as 1.15, it is what exceeds 1 that
 * changes. A whole number stays whole, and a real one real. There is none for a big number.
 */
export function sliderScale(own: string): SliderScale | undefined {
  const numberOf = (text: string) => Number(text.replaceAll("_", ""));
  const value = numberOf(own);
  if (!(Math.abs(value) < 1e300)) return undefined;
  const isWhole = Number.isInteger(value) && !own.includes(".");
  const base = value > 1 && value < 2 ? 1 : 0;
  const spelled = (part: number) => {
    const number = +(base + +part.toPrecision(3)).toPrecision(12);
    if (isWhole) return String(Math.round(number));
    return /^-?\d+$/.test(String(number)) ? `${number}.0` : String(number);
  };
  if (value === 0)
    return { text: (place) => spelled(10 * place), place: (text) => numberOf(text) / 10 };
  return {
    text: (place) => (place === 0 ? own : spelled((value - base) * 10 ** place)),
    place: (text) =>
      Math.max(
        -1,
        Math.log10((numberOf(text) - base) / (value - base)) || (numberOf(text) === value ? 0 : -1),
      ),
  };
}
