import { useMemo } from "react";
import type { Contents } from "../api/client";
import { merge } from "../model/merge";
import { isShowable, resolve } from "../store/disk";
import { useStore } from "../store/store";
import { download } from "./download";

const showModal = (dialog: HTMLDialogElement | null) => dialog?.showModal();
const cancel = () => useStore.setState({ conflict: undefined });

function Choices({ theirs }: { theirs: Contents }) {
  const mine = useStore((state) => state.document.text);
  const base = useStore((state) => state.saved.text);
  const name = useStore((state) => state.session?.name ?? "");
  const showable = useMemo(() => isShowable(theirs.text), [theirs]);
  const merged = useMemo(
    () => (showable ? merge(base, mine, theirs.text) : undefined),
    [showable, base, mine, theirs],
  );
  const outlook =
    merged === undefined
      ? "You have both changed the same lines or keys. Download your version to merge the two by hand, or choose one."
      : "Your changes are in other places, so both can be kept.";
  return (
    <dialog ref={showModal} onClose={cancel}>
      <h2>{name} has changed on disk</h2>
      <p>
        {showable
          ? `${outlook} Whichever you choose, Undo brings back each version.`
          : "The studio cannot read that version, so Undo could not bring it back. Mend it and save again, or save yours, which downloads the other."}
      </p>
      <div className="row">
        {merged !== undefined && (
          <button type="button" className="primary" onClick={() => resolve(theirs, merged)}>
            Keep both
          </button>
        )}
        <button type="button" onClick={() => download(name, mine)}>
          Download mine
        </button>
        <button
          type="button"
          onClick={() => {
            if (!showable) download(name, theirs.text);
            resolve(theirs, mine);
          }}
        >
          Save mine
        </button>
        {showable && (
          <button type="button" onClick={() => resolve(theirs, theirs.text)}>
            Load theirs
          </button>
        )}
        <button type="button" onClick={cancel}>
          Cancel
        </button>
      </div>
    </dialog>
  );
}

/** Asks what to do when someone else has changed the file too. */
export function ConflictDialog() {
  const theirs = useStore((state) => state.conflict);
  return theirs ? <Choices theirs={theirs} /> : null;
}
