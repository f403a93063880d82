import * as check from "../convert/arguments.js";
import { GoapError } from "../error.js";
import type { Entity, Vec3 } from "../types.js";
import { ask, call, callUnless } from "../wasm/calls.js";
import * as c from "../wasm/declarations.js";
import { wasm } from "../wasm/module.js";
import { loadU32, scoped, storeText } from "../wasm/scratch.js";
import { load, store } from "../wasm/structs.js";
import type { Crowd } from "./crowd.js";

export interface SquadOrder {
  position?: Vec3;
  /** The way that a formation faces. By default along the x axis. */
  heading?: Vec3;
  /** The ranks that it is for, both included. The leader's is 0. By default from 1 to the last. */
  first?: number;
  last?: number;
  /** The order is taken back when this is gone from the world, */
  target?: Entity;
  /** and when the pending order of the member of this rank is answered or replaced. */
  during?: number;
}

/** Where something was last known to be. */
export interface Sighting {
  entity: Entity;
  position: Vec3;
  /** Above 0 and at most 1. */
  confidence: number;
}

/** A number over the members that have reported it. */
export interface Figure {
  count: number;
  sum: number;
  mean: number;
  min: number;
  max: number;
}

const rank = check.orZero(check.index);
const checkOrder = check.options({
  position: check.point,
  heading: check.point,
  first: rank,
  last: rank,
  target: check.entity,
  during: rank,
});
const checkSighting = check.options(
  { entity: check.entity, position: check.point, confidence: check.number },
  "entity",
  "position",
  "confidence",
);
const checkAnswer = check.oneOf({
  done: c.GOAP_SQUAD_ANSWER_DONE,
  failed: c.GOAP_SQUAD_ANSWER_FAILED,
});

/** Entities with one memory and one leader. They join by `world.setSquad`. */
export class Squad {
  readonly #crowd: Crowd;
  readonly #number: bigint;

  /** @internal */
  constructor(crowd: Crowd, number: number) {
    this.#crowd = crowd;
    this.#number = BigInt(check.entity(number, "the squad's number"));
  }

  /** @param kind "attack", "flank", "support", "hold", "retreat", "form_up", "none" or one of the world's `orders`. */
  order(kind: string, order: SquadOrder = {}): void {
    const { world, handle } = this.#crowd;
    if (!world) throw new GoapError("refused", "squads are in a world, and the crowd has none");
    scoped(() => {
      const number = ask(
        loadU32,
        wasm.goap_world_find_order,
        world.keptHandle,
        storeText(check.text(kind, "the kind")),
      );
      const raw = store(c.goap_squad_order_options, {
        ...checkOrder(order, "order"),
        kind: number,
      });
      call(wasm.goap_squad_order, handle, this.#number, raw);
    });
  }

  /** Answers for a member. It gives false unless that has an order that is not done. */
  answer(member: Entity, answer: "done" | "failed"): boolean {
    const given = [
      BigInt(check.entity(member, "the member")),
      checkAnswer(answer, "the answer"),
    ] as const;
    return callUnless(
      c.GOAP_REFUSED,
      wasm.goap_squad_answer,
      this.#crowd.handle,
      this.#number,
      ...given,
    );
  }

  /** Tells all members where something is. */
  report(sighting: Sighting): void {
    scoped(() => {
      const raw = store(c.goap_sighting, checkSighting(sighting, "sighting"));
      call(wasm.goap_squad_report, this.#crowd.handle, this.#number, raw);
    });
  }

  recall(entity: Entity): Sighting | undefined {
    const sought = BigInt(check.entity(entity, "the entity"));
    return scoped(() => {
      const raw = store(c.goap_sighting);
      const known = callUnless(
        c.GOAP_NOT_FOUND,
        wasm.goap_squad_recall,
        this.#crowd.handle,
        this.#number,
        sought,
        raw,
      );
      return known ? load(c.goap_sighting, raw) : undefined;
    });
  }

  /** @param name One of the world's `figures`. */
  figure(name: string): Figure {
    return scoped(() => {
      const raw = store(c.goap_figure);
      call(
        wasm.goap_squad_figure,
        this.#crowd.handle,
        this.#number,
        storeText(check.text(name, "the name")),
        raw,
      );
      const figure = load(c.goap_figure, raw);
      return { ...figure, count: Number(figure.count) };
    });
  }
}
