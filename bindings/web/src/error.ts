import type { Status } from "./wasm/declarations.js";

/** A call that was refused. Nothing has changed, unless the status is "loop" or "no_body". */
export class GoapError extends Error {
  override readonly name = "GoapError";

  constructor(
    /** Why. After "broken", the library cannot be used until the page or worker starts anew. */
    readonly status: Exclude<Status, "ok">,
    message: string,
    options?: { cause?: unknown },
  ) {
    super(message, options);
  }
}
