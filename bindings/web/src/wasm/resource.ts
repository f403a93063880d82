import { GoapError } from "../error.js";
import { withoutCallbacks } from "./callbacks.js";
import { ask, call, type LibraryFunction } from "./calls.js";
import { broken, wasm } from "./module.js";
import { loadU64 } from "./scratch.js";

/** A handle, with a count of its wrapper and the objects that need it. It refers to no wrapper. */
interface Claim {
  handle: bigint;
  count: number;
  needs: Set<Claim>;
}

function release(claim: Claim): void {
  if (--claim.count > 0 || broken) return;
  try {
    call(wasm.goap_destroy, claim.handle);
  } finally {
    claim.needs.forEach(release);
  }
}

const collector = new FinalizationRegistry<Claim>((claim) =>
  withoutCallbacks(() => release(claim)),
);

/** An object of the library. It is freed when nothing refers to it any more. */
export abstract class Resource {
  readonly #claim: Claim = { handle: 0n, count: 1, needs: new Set() };
  readonly #kept = new Set<object>();
  #disposed = false;

  /** Frees it now, or as soon as no other object needs it. Using it afterwards throws. */
  dispose(): void {
    if (this.#disposed) return;
    this.#disposed = true;
    collector.unregister(this);
    release(this.#claim);
  }

  get disposed(): boolean {
    return this.#disposed;
  }

  /** @internal */
  get handle(): bigint {
    if (!this.#disposed) return this.#claim.handle;
    throw new GoapError("bad_handle", `the ${this.constructor.name} has been disposed`);
  }

  /** For an object that keeps this one, and so can use it after `dispose`. @internal */
  get keptHandle(): bigint {
    return this.#claim.handle;
  }

  /** @internal */
  protected create<A extends unknown[]>(
    by: LibraryFunction<[...A, number]>,
    ...parameters: A
  ): void {
    this.#claim.handle = ask<bigint, A>(loadU64, by, ...parameters);
    collector.register(this, this.#claim, this);
  }

  /** Keeps other objects and callees for as long as this one lasts. @internal */
  protected keep(...needed: (object | undefined)[]): void {
    for (const each of needed) {
      if (!each || this.#kept.has(each)) continue;
      this.#kept.add(each);
      if (each instanceof Resource) {
        ++each.#claim.count;
        this.#claim.needs.add(each.#claim);
      }
    }
  }

  /** @internal */
  protected letGo(needed: Resource): void {
    this.#kept.delete(needed);
    if (this.#claim.needs.delete(needed.#claim)) release(needed.#claim);
  }
}
