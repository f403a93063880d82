import * as api from "../api/client";
import { refresh } from "../store/disk";
import { complain, useStore } from "../store/store";
import { TextInput } from "./TextInput";

/** Says so while the page and the file on disk cannot be kept in step. */
export function DiskBar({ name }: { name: string }) {
  const offline = useStore((state) => state.offline);
  const newer = useStore((state) => state.newer);
  if (offline) {
    return (
      <div role="alert" className="disk-bar row">
        <p>
          <b>goap studio has stopped.</b> Your edits are still here. Download them, or start it
          again with <code>--port {location.port}</code> and paste the address that it prints.
        </p>
        <TextInput
          label="New address"
          placeholder={`${location.origin}/?token=…`}
          value=""
          unsaved={false}
          onCommit={(address) => api.reconnect(address, name).then(refresh, complain)}
        />
      </div>
    );
  }
  if (!newer) return null;
  return (
    <div role="alert" className="disk-bar row">
      {api.isMissing(newer) ? (
        <p>
          <b>{name} is gone from the disk.</b> Save makes it again.
        </p>
      ) : (
        <>
          <p>
            <b>{name} has changed on disk.</b> It was not loaded, since that would lose your edits.
          </p>
          <button type="button" onClick={() => useStore.setState({ conflict: newer })}>
            Choose what to keep
          </button>
        </>
      )}
    </div>
  );
}
