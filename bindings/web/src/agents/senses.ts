import * as check from "../convert/arguments.js";
import { Callee } from "../wasm/callbacks.js";
import type * as c from "../wasm/declarations.js";
import type { Fields } from "../wasm/structs.js";
import { Context } from "./context.js";

/** The fact or variable that gets each thing that is known: `{ sees: "sees_enemy" }`. */
export type Feeds<Known extends string> = { readonly [K in Known]?: string };

type Recalled = "remembers" | "entity" | "position" | "confidence" | "age";

/** Sets facts and variables from the world, at its own rate. */
export interface Sensor {
  sense(context: Context): void;
  /** In seconds. By default 0.25. */
  every?: number;
  /** Its key in saves. By default "sensor". */
  name?: string;
}

/** What it sees goes into the type's memory and its squad's, if it has them. */
export interface Sight {
  /** What it looks for. By default every other entity. */
  tags?: string | readonly string[];
  /** By default 10. */
  range?: number;
  /** In degrees from edge to edge. By default 360. */
  fieldOfView?: number;
  /** How many of the nearest it takes in, up to 64. By default 4. */
  maxCount?: number;
  /** In seconds. By default 0.25. */
  every?: number;
  /** Its key in saves. By default "sight". */
  name?: string;
  feeds?: Feeds<"sees" | "count" | "entity" | "distance" | "position">;
}

/** Where entities were last seen, with a confidence that decays from 1. */
export interface Memory {
  /** Sightings, up to 64. By default 4. */
  capacity?: number;
  /** In seconds. By default 5. */
  halfLife?: number;
  /** The confidence below which it forgets. By default 0.1. */
  threshold?: number;
  /** A channel of points. */
  hears?: string;
  /** The confidence in what it hears. By default 0.5. */
  noise?: number;
  /** How often the feeds follow the decay, in seconds. By default 0.25. */
  every?: number;
  feeds?: Feeds<Recalled>;
}

/** Lets an agent take part in the squad that its entity is in. */
export interface SquadMember {
  /** Between places in a formation. By default 1.5. */
  spacing?: number;
  /** How often the feeds are renewed, in seconds. By default 0.25. */
  every?: number;
  feeds?: Feeds<
    | ("size" | "rank" | "leads" | "pending" | "done" | "failed")
    | ("order" | "orders" | "order_position" | "order_target")
    | Recalled
    | `${string}.${"sum" | "mean" | "min" | "max"}`
  >;
}

const feeds: check.Check<string> = (value, name) =>
  check
    .entriesOf(check.text)(value, name)
    .map((pair) => pair.join(": "))
    .join(", ");

const checkSensor = check.options(
  { sense: check.callback<Sensor["sense"]>(), every: check.span, name: check.text },
  "sense",
);

/** @internal */
export function sensor(value: unknown, name: string): [Fields<typeof c.goap_sensor>, Callee] {
  const { sense, ...given } = checkSensor(value, name);
  const callee = new Callee({ goap_sensor_sense: (context) => sense(new Context(context)) });
  return [{ ...given, user: callee.user, sense: callee.pointer("goap_sensor_sense") }, callee];
}

/** @internal */
export const sight = check.options({
  tags: check.commaList,
  range: check.amount,
  fieldOfView: check.amount,
  maxCount: check.integer(1, 64),
  every: check.span,
  name: check.text,
  feeds,
});

/** @internal */
export const decay = {
  capacity: check.integer(1, 64),
  halfLife: check.span,
  threshold: check.amount,
};

/** @internal */
export const memory = check.options({
  ...decay,
  hears: check.text,
  noise: check.amount,
  every: check.span,
  feeds,
});

/** @internal */
export const squadMember = check.options({ spacing: check.amount, every: check.span, feeds });
