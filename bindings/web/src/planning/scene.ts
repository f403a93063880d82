import * as check from "../convert/arguments.js";
import { Domain } from "../domain/domain.js";
import { writeDeclared } from "../domain/names.js";
import type { Entity, Value, Vec3 } from "../types.js";
import { ask } from "../wasm/calls.js";
import * as c from "../wasm/declarations.js";
import { wasm } from "../wasm/module.js";
import { Resource } from "../wasm/resource.js";
import { loadTextAt, scoped } from "../wasm/scratch.js";
import { type Fields, store, storeAll } from "../wasm/structs.js";

export interface SceneObject {
  entity: Entity;
  kind: string;
  position: Vec3;
  /** Its facts that are not at their starts, without the kind's name: `{ height: 3 }`. */
  set?: Readonly<Record<string, Value>>;
}

export interface SceneOptions {
  /** Where the agent is. By default the origin. */
  position?: Vec3;
  /** World units a second, for a goal that minimizes time. By default 1. */
  speed?: number;
  objects?: readonly SceneObject[];
}

const checkObject = check.options(
  {
    entity: check.entity,
    kind: check.text,
    position: check.point,
    set: check.entriesOf(check.anything),
  },
  "entity",
  "kind",
  "position",
);
const checkScene = check.options({
  position: check.point,
  speed: check.amount,
  objects: check.listOf(checkObject),
});

function fieldsOf({ ids }: Domain, scene: SceneOptions): Fields<typeof c.goap_scene_options> {
  const { objects = [], ...agent } = checkScene(scene, "scene");
  const all = objects.map(({ kind, set = [], ...object }) => {
    const { id } = ids.find(c.GOAP_KIND, kind);
    const settings = set.map(([name, value]) => {
      const fact = ids.find(c.GOAP_FACT, `${kind}.${name}`);
      return { id: fact.id, value: (address: number) => writeDeclared(address, fact, value) };
    });
    return {
      ...object,
      kind: id,
      factCount: set.length,
      facts: storeAll(c.goap_setting, settings),
    };
  });
  return { ...agent, objectCount: all.length, objects: storeAll(c.goap_object, all) };
}

/** Where an agent is and the objects around it, to plan among. It never changes. */
export class Scene extends Resource {
  /**
   * @param scene A scene file's text, whose objects' entities are 1, 2 and so on, or the objects.
   * @param name What messages call the file.
   */
  constructor(domain: Domain, scene: string | SceneOptions, name = "scene") {
    super();
    const { handle } = check.instanceOf(Domain)(domain, "the domain");
    scoped(() => {
      const fields =
        typeof scene === "string"
          ? { text: check.text(scene, "the scene"), name: check.text(name, "the name") }
          : fieldsOf(domain, scene);
      this.create(
        wasm.goap_scene_create,
        store(c.goap_scene_options, { ...fields, domain: handle }),
      );
    });
    this.keep(domain);
  }

  /** The name that the file gives an object. Without a file, it is one such as "#7". */
  name(entity: Entity): string {
    return ask(
      loadTextAt,
      wasm.goap_scene_name,
      this.handle,
      BigInt(check.entity(entity, "the entity")),
    );
  }
}
