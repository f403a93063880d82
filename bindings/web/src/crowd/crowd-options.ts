import * as check from "../convert/arguments.js";
import { entityOf } from "../convert/values.js";
import type { Entity } from "../types.js";
import { Callee } from "../wasm/callbacks.js";
import * as c from "../wasm/declarations.js";
import { store, storeAll } from "../wasm/structs.js";
import { World } from "../world/world.js";

/** One level of detail. */
export interface Level {
  /** How far from the nearest viewer it reaches. The last level has no end. */
  distance?: number;
  /** Its agents have a turn at most this often, in seconds. By default in every frame. */
  every?: number;
  /** Its agents run as they do while catching up. */
  offline?: boolean;
}

export interface CrowdOptions {
  /** Needed for travel, and for entities as targets. */
  world?: World;
  /** Kinds that the game has no use for, which spares a large crowd the work of reading them. */
  ignoredEvents?: readonly c.EventKind[];
  /** Catching up makes events too. There can be millions. */
  offlineEvents?: boolean;
  /** The crowd keeps what its behaviors draw, for `shapes`. */
  draws?: boolean;
  /** Nearest first. */
  levels?: readonly Level[];
  /** How far past a level's edge it is left, as a part of its distance. By default 0.1. */
  hysteresis?: number;
  /** How often levels are reviewed, in seconds. By default 0.25. */
  reviewEvery?: number;
  /** Replaces the distance to the nearest viewer. */
  distance?(entity: Entity): number;
}

const level = check.options({
  distance: check.notNegative,
  every: check.microseconds,
  offline: check.flag,
});

/** Gives their address, and what the crowd has to keep. @internal */
export function storeCrowdOptions(options: CrowdOptions): [number, World | undefined, Callee] {
  const {
    levels = [],
    ignoredEvents = [],
    distance,
    ...given
  } = check.options({
    world: check.instanceOf(World),
    ignoredEvents: check.listOf(check.oneOf(c.EventKind)),
    offlineEvents: check.flag,
    draws: check.flag,
    levels: check.listOf(level),
    hysteresis: check.amount,
    reviewEvery: check.span,
    distance: check.callback<CrowdOptions["distance"]>(),
  })(options, "options");
  const callee = new Callee({
    goap_crowd_options_distance:
      distance && ((entity) => check.number(distance(entityOf(entity)), "the result of distance")),
  });
  const address = store(c.goap_crowd_options, {
    ...given,
    flags:
      check.bitIf(given.draws, c.GOAP_DRAWS) |
      check.bitIf(given.offlineEvents, c.GOAP_OFFLINE_EVENTS),
    world: given.world?.handle,
    ignoredEvents: ignoredEvents.reduce((bits, kind) => bits | (1 << kind), 0),
    levelCount: levels.length,
    levels: storeAll(
      c.goap_level,
      levels.map((each) => ({ ...each, flags: check.bitIf(each.offline, c.GOAP_OFFLINE) })),
    ),
    user: callee.user,
    distance: callee.pointer("goap_crowd_options_distance"),
  });
  return [address, given.world, callee];
}
