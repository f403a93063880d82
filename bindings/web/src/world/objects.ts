import * as check from "../convert/arguments.js";
import { entityOf, storeValue } from "../convert/values.js";
import { Domain } from "../domain/domain.js";
import { type Declared, loaderOf, writeDeclared } from "../domain/names.js";
import type { Entity, Value } from "../types.js";
import { Callee } from "../wasm/callbacks.js";
import { ask, call } from "../wasm/calls.js";
import * as c from "../wasm/declarations.js";
import { wasm } from "../wasm/module.js";
import { Resource } from "../wasm/resource.js";
import { restore, save } from "../wasm/saves.js";
import { loadU32, scoped } from "../wasm/scratch.js";
import { store } from "../wasm/structs.js";
import { World } from "./world.js";

export interface ObjectsOptions {
  /**
   * For the game's own entities, which need it if an action turns or removes an object. It gives the
   * entity the tag `to` in place of `from`, or without `to` removes it.
   */
  change?(entity: Entity, from: string, to: string | undefined): void;
}

const checkOptions = check.options({ change: check.callback<ObjectsOptions["change"]>() });
const entityArgument = (entity: Entity): bigint => BigInt(check.entity(entity, "the entity"));

/**
 * The facts of the things in a world. An entity is an object for as long as it has a tag with the
 * name of one of the domain's kinds.
 */
export class Objects extends Resource {
  constructor(
    readonly domain: Domain,
    readonly world: World,
    options: ObjectsOptions = {},
  ) {
    super();
    const owners = {
      domain: check.instanceOf(Domain)(domain, "the domain").handle,
      world: check.instanceOf(World)(world, "the world").handle,
    };
    const { change } = checkOptions(options, "options");
    const tag = (bits: bigint) => world.tagNames.names(bits)[0];
    const callee = new Callee({
      goap_objects_options_change:
        change && ((entity, from, to) => change(entityOf(entity), tag(from) as string, tag(to))),
    });
    const callbacks = { user: callee.user, change: callee.pointer("goap_objects_options_change") };
    scoped(() =>
      this.create(
        wasm.goap_objects_create,
        store(c.goap_objects_options, { ...owners, ...callbacks }),
      ),
    );
    this.keep(domain, world, callee);
  }

  /** Undefined if the entity is no object. With the tags of several kinds, it is of the first. */
  kind(entity: Entity): string | undefined {
    return this.domain.ids.nameOf(
      ask(loadU32, wasm.goap_objects_kind, this.handle, entityArgument(entity)),
    );
  }

  /** @param fact With its kind: "tree.height". */
  get(entity: Entity, fact: string): Value {
    const declared = this.#fact(fact);
    return ask(
      loaderOf(declared),
      wasm.goap_objects_get,
      this.handle,
      entityArgument(entity),
      declared.id,
    ) as Value;
  }

  set(entity: Entity, fact: string, value: Value): void {
    const declared = this.#fact(fact);
    scoped(() => {
      const raw = storeValue((address) => writeDeclared(address, declared, value));
      call(wasm.goap_objects_set, this.handle, entityArgument(entity), declared.id, raw);
    });
  }

  save(): string {
    return save(this.handle);
  }

  restore(json: string): string[] {
    return restore(this.handle, json);
  }

  #fact(name: string): Declared {
    return this.domain.ids.find(c.GOAP_FACT, name);
  }
}
