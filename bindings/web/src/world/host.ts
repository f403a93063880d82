// The parts of a world that the game can supply. Each method is optional unless it is declared not to be.

import * as check from "../convert/arguments.js";
import { entityOf, loadPoint, writePoint } from "../convert/values.js";
import type { Entity, Vec3 } from "../types.js";
import type { Handlers } from "../wasm/callbacks.js";
import * as c from "../wasm/declarations.js";
import { wasm } from "../wasm/module.js";
import { allocateLasting, loadText, writeU32 } from "../wasm/scratch.js";
import { load, write } from "../wasm/structs.js";
import type { TagNames } from "./tags.js";

/** Where a query looks, and for what. */
export interface Area {
  center: Vec3;
  /** The edge is included. It may be infinite. */
  radius: number;
  /** An entity must have one of them, unless there are none. */
  tags: string[];
  /** Usually the one who asks. */
  except: Entity;
}

/** The game's own entities. Undefined is for one that is not there. */
export interface Entities {
  position(entity: Entity): Vec3 | undefined;
  setPosition?(entity: Entity, position: Vec3): void;
  facing?(entity: Entity): Vec3 | undefined;
  setFacing?(entity: Entity, direction: Vec3): void;
  spawnPoint?(entity: Entity): Vec3 | undefined;
  /** Starts a named activity, such as an animation. An empty name ends it. */
  play?(entity: Entity, activity: string): void;
  /** Those in the area, in any order. Some may be too far. Sights, tags and objects need it. */
  query?(area: Area): readonly { entity: Entity; position: Vec3 }[];
}

/** One frame's worth of travel. */
export interface Move {
  entity: Entity;
  /** Where the entity is. It is put wherever the mover changes this to. */
  position: Vec3;
  destination: Vec3;
  /** Seconds. It is 0 when the journey starts, which only asks whether it is there already. */
  elapsed: number;
  /** How near is near enough. */
  range: number;
  /** World units a second. */
  speed: number;
  running: boolean;
  axes: c.Axes;
}

/** The game's own way of travel. By default it is a straight line. */
export interface Mover {
  move?(move: Move): c.MoveStatus;
  /** A journey is given up before it arrived. */
  halt?(entity: Entity): void;
  /** A random point, or one nearby, that the entity can get to. */
  reachable?(entity: Entity, point: Vec3): Vec3 | undefined;
}

/** The game's own terrain. By default it is open ground. */
export interface Terrain {
  sees?(from: Vec3, to: Vec3): boolean;
  /** Of the way that ends within `range` of `to`. It is `Infinity` if there is none. */
  pathLength?(from: Vec3, to: Vec3, range: number): number;
}

/** The game's object may have members of its own, as a class does. */
function methodsOf<T extends object>(
  names: (keyof T & string)[],
  required?: keyof T,
): check.Check<T> {
  return (value, name) => {
    const given = check.record(value, name);
    const present = names.filter((key) => key === required || given[key] !== undefined);
    const method = (key: string) =>
      check.callback<() => void>()(given[key], `${name}.${key}`).bind(given);
    return Object.fromEntries(present.map((key) => [key, method(key)])) as T;
  };
}

/** @internal */
export const entities = methodsOf<Entities>(
  ["position", "setPosition", "facing", "setFacing", "spawnPoint", "play", "query"],
  "position",
);
/** @internal */
export const mover = methodsOf<Mover>(["move", "halt", "reachable"]);
/** @internal */
export const terrain = methodsOf<Terrain>(["sees", "pathLength"]);

function givePoint(address: number, point: Vec3 | undefined, method: string): number {
  if (point === undefined) return 0;
  writePoint(address, check.point(point, `the result of ${method}`));
  return 1;
}

// The library reads a query's answer at once, so one buffer serves all.
let found = { address: 0, capacity: 0 };

function giveNeighbors(result: number, given: unknown): number {
  const name = "the result of query";
  const neighbors = check
    .listOf(check.record)(given, name)
    .map(({ entity, position }, i) => ({
      entity: check.entity(entity, `${name}[${i}].entity`),
      position: check.point(position, `${name}[${i}].position`),
    }));
  if (neighbors.length > found.capacity) {
    const capacity = 2 * neighbors.length;
    const address = allocateLasting(capacity * c.goap_neighbor.bytes);
    wasm.free(found.address);
    found = { address, capacity };
  }
  for (const [i, each] of neighbors.entries())
    write(c.goap_neighbor, found.address + i * c.goap_neighbor.bytes, each);
  writeU32(result, found.address);
  return neighbors.length;
}

const moveStatus = check.oneOf(c.MoveStatus);

/** @internal */
export function worldHandlers(host: Partial<Entities> & Mover & Terrain, tags: TagNames): Handlers {
  const { position, setPosition, facing, setFacing, spawnPoint, play, query } = host;
  const { move, halt, reachable, sees, pathLength } = host;
  const reader = (read: Entities["position"] | undefined, method: string) =>
    read && ((entity: bigint, result: number) => givePoint(result, read(entityOf(entity)), method));
  const writer = (change: Entities["setPosition"]) =>
    change && ((entity: bigint, point: number) => change(entityOf(entity), loadPoint(point)));
  return {
    goap_world_options_position: reader(position, "position"),
    goap_world_options_facing: reader(facing, "facing"),
    goap_world_options_spawn_point: reader(spawnPoint, "spawnPoint"),
    goap_world_options_set_position: writer(setPosition),
    goap_world_options_set_facing: writer(setFacing),
    goap_world_options_play:
      play && ((entity, activity) => play(entityOf(entity), loadText(activity))),
    goap_world_options_query:
      query &&
      ((address, result) => {
        const area = load(c.goap_area, address);
        return giveNeighbors(result, query({ ...area, tags: tags.names(area.tags) }));
      }),
    goap_world_options_move:
      move &&
      ((address, place) => {
        const { size: _, running, axes, ...raw } = load(c.goap_move, address);
        const travel = {
          ...raw,
          position: loadPoint(place),
          running: running !== 0,
          axes: check.nameOf(c.Axes, axes),
        };
        const status = moveStatus(move(travel), "the result of move");
        writePoint(place, check.point(travel.position, "the position after move"));
        return status;
      }),
    goap_world_options_halt: halt && ((entity) => halt(entityOf(entity))),
    goap_world_options_reachable:
      reachable &&
      ((entity, point) =>
        givePoint(point, reachable(entityOf(entity), loadPoint(point)), "reachable")),
    goap_world_options_sees:
      sees &&
      ((from, to) =>
        Number(check.flag(sees(loadPoint(from), loadPoint(to)), "the result of sees"))),
    goap_world_options_path_length:
      pathLength &&
      ((from, to, range) =>
        check.number(
          pathLength(loadPoint(from), loadPoint(to), range),
          "the result of pathLength",
        )),
  };
}
