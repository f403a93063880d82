import * as check from "../convert/arguments.js";
import { Domain } from "../domain/domain.js";
import type { Entity } from "../types.js";
import { ask, callUnless } from "../wasm/calls.js";
import * as c from "../wasm/declarations.js";
import { wasm } from "../wasm/module.js";
import { Resource } from "../wasm/resource.js";
import { restore, save } from "../wasm/saves.js";
import { loadU32, reserve, scoped } from "../wasm/scratch.js";

/**
 * The jobs that the game wants done. Each share of the work goes to the free agent that can do it
 * cheapest, among those of one crowd whose types have this board as their `jobs`.
 */
export class JobBoard extends Resource {
  constructor(readonly domain: Domain) {
    super();
    this.create(wasm.goap_job_board_create, check.instanceOf(Domain)(domain, "the domain").handle);
    this.keep(domain);
  }

  /** How many jobs are posted. */
  get size(): number {
    return ask(loadU32, wasm.goap_job_board_size, this.handle);
  }

  /** Gives false if it is posted already. It stays until it is done, or its target is gone. */
  post(job: string, target: Entity): boolean {
    return callUnless(c.GOAP_REFUSED, wasm.goap_job_board_post, ...this.#posting(job, target));
  }

  /** Gives false if it is not posted. */
  cancel(job: string, target: Entity): boolean {
    return callUnless(c.GOAP_NOT_FOUND, wasm.goap_job_board_cancel, ...this.#posting(job, target));
  }

  /** The stage that is being worked on, from 0, or undefined if it is not posted. */
  stage(job: string, target: Entity): number | undefined {
    return scoped(() => {
      const stage = reserve(4);
      const posted = callUnless(
        c.GOAP_NOT_FOUND,
        wasm.goap_job_board_stage,
        ...this.#posting(job, target),
        stage,
      );
      return posted ? loadU32(stage) : undefined;
    });
  }

  save(): string {
    return save(this.handle);
  }

  restore(json: string): string[] {
    return restore(this.handle, json);
  }

  #posting(job: string, target: Entity): [bigint, number, bigint] {
    return [
      this.handle,
      this.domain.ids.find(c.GOAP_JOB, job).id,
      BigInt(check.entity(target, "the target")),
    ];
  }
}
