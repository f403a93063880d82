import { decay, type Memory } from "../agents/senses.js";
import * as check from "../convert/arguments.js";
import { loadEntity, loadPoint, writePoint } from "../convert/values.js";
import type { Entity, Vec3 } from "../types.js";
import { Callee } from "../wasm/callbacks.js";
import { ask, call } from "../wasm/calls.js";
import * as c from "../wasm/declarations.js";
import { wasm } from "../wasm/module.js";
import { Resource } from "../wasm/resource.js";
import { restore, save } from "../wasm/saves.js";
import * as scratch from "../wasm/scratch.js";
import { load, store } from "../wasm/structs.js";
import * as host from "./host.js";
import { TagNames, type Tags } from "./tags.js";

export interface WorldOptions {
  /** The names of up to 64 tags. */
  tags?: readonly string[];
  /** The coordinates that count in a distance, and that travel changes. By default "xyz". */
  axes?: c.Axes;
  /** Without them, the world keeps the entities itself. */
  entities?: host.Entities;
  mover?: host.Mover;
  terrain?: host.Terrain;
  /** The facts and variables that squads sum up over their members. */
  figures?: readonly string[];
  squadMemory?: Pick<Memory, "capacity" | "halfLife" | "threshold">;
  /** The game's own kinds of order for squads, such as "suppress". */
  orders?: readonly string[];
}

/** An entity as it enters the world. */
export interface Body {
  entity: Entity;
  tags?: Tags;
  /** Also its spawn point. By default the origin. */
  position?: Vec3;
  /** Without one it sees all around, until it first moves or turns. */
  facing?: Vec3;
}

export interface Search {
  center: Vec3;
  /** By default any. */
  radius?: number;
  /** An entity must have one of them. By default any will do. */
  tags?: Tags;
  except?: Entity;
  /** How many to give at most. By default 1. */
  count?: number;
}

export interface Neighbor {
  entity: Entity;
  position: Vec3;
  distance: number;
}

const checkOptions = check.options({
  tags: check.texts,
  axes: check.oneOf(c.Axes),
  entities: host.entities,
  mover: host.mover,
  terrain: host.terrain,
  figures: check.commaList,
  squadMemory: check.options(decay),
  orders: check.commaList,
});

const storeEntity = (entity: Entity): number =>
  scratch.storeArray([check.entity(entity, "the entity")], 8, scratch.writeWhole);

/** The entities, the terrain, the reservations and the squads. */
export class World extends Resource {
  /** @internal */
  readonly tagNames: TagNames;

  constructor(options: WorldOptions = {}) {
    super();
    const { tags = [], entities, mover, terrain, ...given } = checkOptions(options, "options");
    this.tagNames = new TagNames(tags);
    const callee = new Callee(
      host.worldHandlers({ ...entities, ...mover, ...terrain }, this.tagNames),
    );
    scratch.scoped(() => {
      const raw = store(c.goap_world_options, {
        ...given,
        tags: tags.join(", "),
        squadMemory: given.squadMemory && store(c.goap_memory, given.squadMemory),
        user: callee.user,
        position: callee.pointer("goap_world_options_position"),
        setPosition: callee.pointer("goap_world_options_set_position"),
        facing: callee.pointer("goap_world_options_facing"),
        setFacing: callee.pointer("goap_world_options_set_facing"),
        spawnPoint: callee.pointer("goap_world_options_spawn_point"),
        play: callee.pointer("goap_world_options_play"),
        query: callee.pointer("goap_world_options_query"),
        move: callee.pointer("goap_world_options_move"),
        halt: callee.pointer("goap_world_options_halt"),
        reachable: callee.pointer("goap_world_options_reachable"),
        sees: callee.pointer("goap_world_options_sees"),
        pathLength: callee.pointer("goap_world_options_path_length"),
      });
      this.create(wasm.goap_world_create, raw);
    });
    this.keep(callee);
  }

  /** This, and all up to `activity`, are for a world that keeps the entities itself. */
  add(body: Body): void {
    const checks = {
      entity: check.entity,
      tags: this.tagNames.bits,
      position: check.point,
      facing: check.point,
    };
    const fields = check.options(checks, "entity")(body, "body");
    scratch.scoped(() => call(wasm.goap_world_add, this.handle, store(c.goap_body, fields), 1));
  }

  remove(entity: Entity): void {
    scratch.scoped(() => call(wasm.goap_world_remove, this.handle, storeEntity(entity), 1));
  }

  position(entity: Entity): Vec3 {
    return this.#get(entity, c.GOAP_POSITION, loadPoint);
  }

  setPosition(entity: Entity, position: Vec3): void {
    this.#set(entity, c.GOAP_POSITION, writePoint, check.point(position, "the position"));
  }

  facing(entity: Entity): Vec3 {
    return this.#get(entity, c.GOAP_FACING, loadPoint);
  }

  setFacing(entity: Entity, direction: Vec3): void {
    this.#set(entity, c.GOAP_FACING, writePoint, check.point(direction, "the direction"));
  }

  tags(entity: Entity): string[] {
    return this.tagNames.names(this.#get(entity, c.GOAP_TAGS, scratch.loadU64));
  }

  setTags(entity: Entity, tags: Tags): void {
    this.#set(entity, c.GOAP_TAGS, scratch.writeU64, this.tagNames.bits(tags, "the tags"));
  }

  /** What it is playing, such as an animation. */
  activity(entity: Entity): string {
    return this.#get(entity, c.GOAP_ACTIVITY, scratch.loadTextAt);
  }

  /** Nearest first. */
  nearest(search: Search): Neighbor[] {
    const {
      count = 1,
      radius = Number.POSITIVE_INFINITY,
      ...area
    } = check.options(
      {
        center: check.point,
        radius: check.notNegative,
        tags: this.tagNames.bits,
        except: check.entity,
        count: check.integer(0, 2 ** 20),
      },
      "center",
    )(search, "search");
    const { bytes } = c.goap_neighbor;
    return scratch.scoped(() => {
      const neighbors = scratch.reserve(count * bytes);
      const raw = store(c.goap_area, { ...area, radius });
      const found = ask(
        scratch.loadU32,
        wasm.goap_world_nearest,
        this.handle,
        raw,
        neighbors,
        count,
      );
      return scratch.loadArray(neighbors, found, bytes, (at) => load(c.goap_neighbor, at));
    });
  }

  /** One who has reserved the target, or 0. */
  holder(target: Entity): Entity {
    return this.#get(target, c.GOAP_HOLDER, loadEntity);
  }

  /** How many have reserved the target. */
  holderCount(target: Entity): number {
    return this.#get(target, c.GOAP_HOLDER_COUNT, scratch.loadU32);
  }

  /** How many targets it has reserved, but for later steps. */
  heldCount(holder: Entity): number {
    return this.#get(holder, c.GOAP_HELD_COUNT, scratch.loadU32);
  }

  reserve(target: Entity, holder: Entity): void {
    this.#set(target, c.GOAP_HOLDER, scratch.writeWhole, check.entity(holder, "the holder"));
  }

  /** Undoes `reserve`. A plan keeps what it has reserved. */
  release(target: Entity, holder: Entity): void {
    const both = [
      BigInt(check.entity(target, "the target")),
      BigInt(check.entity(holder, "the holder")),
    ] as const;
    call(wasm.goap_world_release, this.handle, ...both);
  }

  /** How many can reserve the target at once. At first it is 1. */
  capacity(target: Entity): number {
    return this.#get(target, c.GOAP_CAPACITY, scratch.loadU32);
  }

  setCapacity(target: Entity, capacity: number): void {
    this.#set(target, c.GOAP_CAPACITY, scratch.writeU32, check.index(capacity, "the capacity"));
  }

  /** The game's own number for its squad, or 0. */
  squad(entity: Entity): number {
    return this.#get(entity, c.GOAP_SQUAD, loadEntity);
  }

  /** It joins in the last rank. With 0 it leaves. */
  setSquad(entity: Entity, squad: number): void {
    this.#set(entity, c.GOAP_SQUAD, scratch.writeWhole, check.entity(squad, "the squad's number"));
  }

  /** Its place in its squad. The leader's is 0. */
  rank(member: Entity): number {
    return this.#get(member, c.GOAP_RANK, scratch.loadU32);
  }

  makeLeader(member: Entity): void {
    this.#set(member, c.GOAP_RANK, scratch.writeU32, 0);
  }

  /** What has become of its last squad order. */
  answer(member: Entity): c.SquadAnswer {
    return check.nameOf(c.SquadAnswer, this.#get(member, c.GOAP_ANSWER, scratch.loadU32));
  }

  /** Its reservations, its squads and the entities that it keeps, as JSON. */
  save(): string {
    return save(this.handle);
  }

  /** Restore a world before its objects, its job boards and its crowds. */
  restore(json: string): string[] {
    return restore(this.handle, json);
  }

  #get<T>(entity: Entity, property: number, read: (address: number) => T): T {
    return scratch.scoped(() =>
      ask(read, wasm.goap_world_get, this.handle, storeEntity(entity), 1, property),
    );
  }

  #set<T>(
    entity: Entity,
    property: number,
    write: (address: number, value: T) => void,
    value: T,
  ): void {
    scratch.scoped(() => {
      const raw = scratch.storeArray([value], c.goap_value.bytes, write);
      call(wasm.goap_world_set, this.handle, storeEntity(entity), 1, property, raw);
    });
  }
}
