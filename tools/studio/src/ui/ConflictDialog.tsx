import { merge } from "../model/merge";
import { resolve } from "../store/disk";
import { useStore } from "../store/store";

function download(name: string, text: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text]));
  link.download = name;
  link.click();
}

const showModal = (dialog: HTMLDialogElement | null) => dialog?.showModal();

/** Asks what to do when a save finds that someone else has changed the file. */
export function ConflictDialog() {
  const theirs = useStore((state) => state.conflict);
  if (!theirs) return null;
  const { document, saved, session } = useStore.getState();
  const name = session?.name ?? "";
  const merged = merge(saved.text, document.text, theirs.text);
  const cancel = () => useStore.setState({ conflict: undefined });
  return (
    <dialog ref={showModal} onClose={cancel}>
      <h2>{name} has changed on disk</h2>
      <p>
        {merged === undefined
          ? "You have both changed the same lines. Download your version to merge the two by hand, or choose one."
          : "Your changes are in other lines, so both can be kept."}{" "}
        Whichever you choose, Undo brings back each version.
      </p>
      <div className="row">
        {merged !== undefined && (
          <button type="button" className="primary" onClick={() => resolve(theirs, merged)}>
            Keep both
          </button>
        )}
        <button type="button" onClick={() => download(name, document.text)}>
          Download mine
        </button>
        <button type="button" onClick={() => resolve(theirs, document.text)}>
          Save mine
        </button>
        <button type="button" onClick={() => resolve(theirs, theirs.text)}>
          Load theirs
        </button>
        <button type="button" onClick={cancel}>
          Cancel
        </button>
      </div>
    </dialog>
  );
}
