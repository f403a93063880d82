// The ways from the library into the game's code.

import { thrown } from "./calls.js";
import { CALLBACKS, type Callbacks, GOAP_BLOCKED } from "./declarations.js";
import { wasm } from "./module.js";
import { loadU32 } from "./scratch.js";

type Name = keyof Callbacks;
export type Handlers = { [N in Name]?: Callbacks[N] | undefined };

/** The answer when the game's code throws, where that is not 0. */
const FAILURES: { [N in Name]?: number } = {
  goap_world_options_move: GOAP_BLOCKED,
  goap_world_options_path_length: Number.NaN,
  goap_crowd_options_distance: Number.NaN,
};

// Weak, because a closure may refer to the very object that has it.
const callees = new Map<number, WeakRef<Callee>>();
const forget = new FinalizationRegistry<number>((user) => callees.delete(user));
let lastUser = 0;
let muted = false;

/** The callbacks that share one `user`. Whatever can reach them has to keep this object. */
export class Callee {
  readonly user = ++lastUser;

  constructor(readonly handlers: Handlers) {
    callees.set(this.user, new WeakRef(this));
    forget.register(this, this.user);
  }

  /** The pointer to give the library, which is null if there is no such handler. */
  pointer(name: Name): number {
    if (!this.handlers[name]) return 0;
    return loadU32(wasm.goap_web_callbacks() + 4 * CALLBACKS.indexOf(name));
  }
}

/** The garbage collector picks its own moment, at which none of the game's code should run. */
export function withoutCallbacks(work: () => void): void {
  muted = true;
  try {
    work();
  } finally {
    muted = false;
  }
}

function importOf(name: Name) {
  const failure = FAILURES[name] ?? 0;
  return (user: number, ...parameters: unknown[]): unknown => {
    if (muted) return failure;
    try {
      const handler = callees.get(user)?.deref()?.handlers[name];
      return (handler as (...parameters: unknown[]) => unknown)(...parameters);
    } catch (error) {
      thrown.push(error);
      return failure;
    }
  };
}

export const callbackImports = () =>
  Object.fromEntries(CALLBACKS.map((name) => [name, importOf(name)]));
