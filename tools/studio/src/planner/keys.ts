// Every sort of declaration, with all of its keys.

import type { KeySpec } from "../ui/KeyField";

/** A key that holds a list of maps, or one map. */
export interface PartsSpec {
  name: string;
  noun: string;
  /** What to type to add one. */
  prompt: string;
  keys: readonly KeySpec[];
}

/** A key that is offered only where it can apply. One that the file has is always shown. */
export type Key = KeySpec & {
  only?: "numbers" | "objects" | "templates";
  among?: "kinds" | "actions";
};

export interface SortSpec {
  title: string;
  noun: string;
  keys: readonly Key[];
  parts?: PartsSpec;
  /** It may have rows. */
  templates?: boolean;
  /** The key for which a lone value stands. */
  short?: string;
  /** What a new one has: that value, or these keys. */
  fresh: string | Record<string, string>;
}

const list = (name: string, note?: string): Key => ({ name, input: "list", note });
const flag = (name: string, note?: string): Key => ({ name, input: "flag", note });
const NOTE: Key = { name: "note", input: "prose" };
const STAGE: Key[] = [
  list("wants"),
  { name: "becomes", otherwise: "what it is", among: "kinds" },
  flag("removes"),
];

export const SORTS = {
  facts: {
    title: "Facts",
    noun: "fact",
    templates: true,
    short: "start",
    fresh: "0",
    keys: [
      { name: "start", otherwise: "0, false or the first option" },
      {
        name: "type",
        input: ["flag", "choice", "whole", "real", "big"],
        otherwise: "as its start",
      },
      {
        name: "rate",
        otherwise: "none",
        only: "numbers",
        note: "What a real or big fact gains each second.",
      },
      { name: "cap", otherwise: "none", only: "numbers", note: "Every gain stops here." },
      { name: "min", otherwise: "0", only: "numbers" },
      { name: "max", otherwise: "none", only: "numbers" },
      {
        ...flag("clamp", "It stops at min and max. Otherwise what would pass them does not apply."),
        only: "numbers",
      },
      list("one_of", "The options of a choice."),
      flag("shared", "A group has one value for it."),
      NOTE,
    ],
  },
  derived: {
    title: "Derived",
    noun: "value",
    templates: true,
    short: "is",
    fresh: "1",
    keys: [
      { name: "is", note: "An expression. A plain number gets a slider in Balance." },
      { name: "sum", only: "templates", note: "In place of is: one value, over all rows." },
      { name: "product", only: "templates" },
      NOTE,
    ],
  },
  actions: {
    title: "Actions",
    noun: "action",
    templates: true,
    fresh: { duration: "1" },
    keys: [
      list("needs"),
      list("effects"),
      { name: "duration", otherwise: "0" },
      { name: "cost", otherwise: "1" },
      list("expects", "Effects that only the planner assumes, such as a timer's income."),
      list("keep_while"),
      { name: "at", otherwise: "anywhere", only: "objects", among: "kinds" },
      { name: "becomes", otherwise: "what it is", only: "objects", among: "kinds" },
      { ...flag("removes"), only: "objects" },
      { name: "same_as", otherwise: "any object", only: "objects", among: "actions" },
      flag("committed"),
      { ...flag("offline"), otherwise: "true" },
      flag("refills"),
      { name: "behavior", otherwise: "none" },
      NOTE,
    ],
    parts: {
      name: "outcomes",
      noun: "outcome",
      prompt: "add an outcome's effect…",
      keys: [{ name: "chance", otherwise: "1" }, list("effects")],
    },
  },
  goals: {
    title: "Goals",
    noun: "goal",
    templates: true,
    fresh: { priority: "0" },
    keys: [
      list("wants"),
      {
        name: "maximize",
        otherwise: "nothing",
        note: "In place of wants: a number to raise without end.",
      },
      { name: "minimize", input: ["cost", "time"], otherwise: "cost" },
      { name: "priority", otherwise: "0" },
      flag("once", "It is a milestone, and is over for good once it is met."),
      list("when"),
      list("keep_while"),
      NOTE,
    ],
  },
  timers: {
    title: "Timers",
    noun: "timer",
    templates: true,
    fresh: { every: "60" },
    keys: [
      { name: "every", note: "Seconds." },
      list("effects"),
      list("when"),
      flag("shared"),
      NOTE,
    ],
  },
  kinds: { title: "Kinds", noun: "kind", fresh: {}, keys: [] },
  jobs: {
    title: "Jobs",
    noun: "job",
    templates: true,
    fresh: { priority: "0" },
    keys: [
      { name: "at", otherwise: "choose a kind", among: "kinds" },
      ...STAGE,
      list("when"),
      { name: "priority", otherwise: "0" },
      { name: "share", otherwise: "1" },
      NOTE,
    ],
    parts: { name: "then", noun: "stage", prompt: "add a later stage's want…", keys: STAGE },
  },
  moods: {
    title: "Moods",
    noun: "mood",
    fresh: { half_life: "10" },
    keys: [
      { name: "half_life", otherwise: "10" },
      { name: "threshold", otherwise: "0.3" },
      { name: "speed", otherwise: "1" },
      NOTE,
    ],
    parts: {
      name: "raised_by",
      noun: "cause",
      prompt: "add a channel, an action or a goal…",
      keys: [
        { name: "on" },
        { name: "completed" },
        { name: "failed" },
        { name: "reached" },
        { name: "by", otherwise: "1" },
      ],
    },
  },
} as const satisfies Record<string, SortSpec>;

export type Sort = keyof typeof SORTS;

export const isSort = (key: unknown): key is Sort =>
  typeof key === "string" && Object.hasOwn(SORTS, key);
export const specOf = (sort: Sort): SortSpec => SORTS[sort];

/** Those of the file itself, and of its `away`. */
export const FILE_KEYS: readonly Key[] = [
  NOTE,
  { name: "travel_cost", otherwise: "1" },
  { name: "format", otherwise: "1" },
];
export const AWAY_KEYS: readonly Key[] = [
  { name: "limit", otherwise: "none", note: "The most seconds of an absence that count." },
  { name: "flag", otherwise: "none", note: "A flag that is true throughout." },
  NOTE,
];
