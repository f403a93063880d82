import * as check from "../convert/arguments.js";
import { Domain } from "../domain/domain.js";
import { ask, askList, call, loadFlag } from "../wasm/calls.js";
import * as c from "../wasm/declarations.js";
import { wasm } from "../wasm/module.js";
import { Resource } from "../wasm/resource.js";
import { loadF64, loadTextAt, loadU32, loadWhole, scoped } from "../wasm/scratch.js";
import { store } from "../wasm/structs.js";
import { type Request, storeRequest } from "./request.js";
import { loadStep, type Step } from "./steps.js";

export interface Plan {
  /** While it is "searching", any steps are the best plan so far. */
  status: c.PlanStatus;
  /** A plan that is found has none if the goal holds already. */
  steps: Step[];
  cost: number;
  /** It is proven that no plan is cheaper. */
  optimal: boolean;
  /** It is proven that no plan costs less. */
  lowerBound: number;
  /** The work so far, in expansions. */
  expanded: number;
}

const sliceOf = (slice: number | undefined) =>
  slice === undefined ? 0n : check.limit(slice, "slice");

/** Holds one search, which can be spread over frames. The plan does not depend on the slices. */
export class Planner extends Resource {
  readonly #loadStep = (address: number) => loadStep(this.domain.ids, address);

  constructor(readonly domain: Domain) {
    super();
    this.create(wasm.goap_planner_create, check.instanceOf(Domain)(domain, "the domain").handle);
    this.keep(domain);
  }

  /** Searches to the end, or for about `slice` expansions of a quarter of a microsecond. */
  find(request: Request, slice?: number): Plan {
    return scoped(() => this.#search(storeRequest(this.domain, request), slice));
  }

  /** Continues a search whose status is "searching". */
  resume(slice?: number): Plan {
    return scoped(() => this.#search(0, slice));
  }

  /** Ends the paused search as if its budget had run out, so with the best plan that it has. */
  stop(): Plan {
    return scoped(() => {
      const plan = store(c.goap_plan);
      call(wasm.goap_planner_stop, this.handle, plan);
      return this.#loadPlan(plan);
    });
  }

  /** Says what the target of the step with that index saves over the best plan without it. */
  explainTarget(step: number): string {
    return ask(
      loadTextAt,
      wasm.goap_planner_explain_target,
      this.handle,
      check.index(step, "the step"),
    );
  }

  #search(request: number, slice: number | undefined): Plan {
    const plan = store(c.goap_plan);
    call(wasm.goap_planner_find, this.handle, request, sliceOf(slice), plan);
    return this.#loadPlan(plan);
  }

  #loadPlan(plan: number): Plan {
    const { at } = c.goap_plan;
    const hasSteps = loadU32(plan + at.stepCount) > 0;
    return {
      status: check.nameOf(c.PlanStatus, loadU32(plan + at.status)),
      steps: hasSteps
        ? askList(c.goap_step.bytes, this.#loadStep, wasm.goap_planner_steps, this.handle)
        : [],
      cost: loadF64(plan + at.cost),
      optimal: loadFlag(plan + at.optimal),
      lowerBound: loadF64(plan + at.lowerBound),
      expanded: Number(loadWhole(plan + at.expanded)),
    };
  }
}
