import { edit } from "../store/history";
import { select, useStore } from "../store/store";
import type { Value } from "../yaml/value";
import type { Edited } from "./surface";

/** As `edit`, for a change that also moves the selection. */
export function apply(change: (file: Value) => Edited): void {
  let edited: Edited | undefined;
  const done = edit((before) => {
    edited = change(before);
    return edited.file;
  });
  if (done && edited?.renumbering) useStore.setState({ renumbering: edited.renumbering });
  if (done && edited?.select) select(edited.select);
}
