import { useEffect } from "react";
import { isMissing } from "../api/client";
import { Balance } from "../balance/Balance";
import { Debugger } from "../debugger/Debugger";
import { Editor } from "../editor/Editor";
import { Explorer } from "../planner/Explorer";
import { save } from "../store/disk";
import { redo, undo } from "../store/history";
import { hasUnsaved, useStore, type View } from "../store/store";
import { Boundary } from "./Boundary";
import { ConflictDialog } from "./ConflictDialog";
import { DiskBar } from "./DiskBar";
import { download } from "./download";
import { useKeys } from "./keys";
import { Empty } from "./Panel";
import { ProblemBar } from "./ProblemBar";

const VIEWS: [View, string][] = [
  ["planner", "Plans"],
  ["balance", "Balance"],
  ["editor", "Trees"],
  ["debugger", "Debugger"],
];
const NOTICE_MS = 5000;

function Header({ name, hasFile }: { name: string; hasFile: boolean }) {
  const view = useStore((state) => state.view);
  const dirty = useStore((state) => hasUnsaved(state) || (!!state.newer && isMissing(state.newer)));
  const canUndo = useStore((state) => state.past.length > 0);
  const canRedo = useStore((state) => state.future.length > 0);
  useKeys({ "mod+s": save, "mod+z": undo, "mod+shift+z": redo, "mod+y": redo });
  return (
    <header className="top">
      <h1>
        goap <span>studio</span>
      </h1>
      <nav>
        {VIEWS.filter(([it]) => hasFile || it === "debugger").map(([it, label]) => (
          <button
            type="button"
            key={it}
            aria-current={it === view}
            onClick={() => useStore.setState({ view: it })}
          >
            {label}
          </button>
        ))}
      </nav>
      <span className="file">{name}</span>
      {hasFile && (
        <>
          <button type="button" title="Ctrl+Z" disabled={!canUndo} onClick={undo}>
            Undo
          </button>
          <button type="button" title="Ctrl+Shift+Z" disabled={!canRedo} onClick={redo}>
            Redo
          </button>
          <button
            type="button"
            title="A copy of the file, with your edits"
            onClick={() => download(name, useStore.getState().document.text)}
          >
            Download
          </button>
          <button
            type="button"
            title="Ctrl+S"
            className={dirty ? "primary" : "quiet"}
            onClick={save}
          >
            {dirty ? "Save" : "Saved"}
          </button>
        </>
      )}
    </header>
  );
}

function Notice() {
  const notice = useStore((state) => state.notice);
  useEffect(() => {
    const timer = notice && setTimeout(() => useStore.setState({ notice: undefined }), NOTICE_MS);
    return () => clearTimeout(timer);
  }, [notice]);
  return (
    <div role="status" className="notices">
      {notice && <p className={notice.bad ? "notice bad" : "notice"}>{notice.text}</p>}
    </div>
  );
}

export function App() {
  const session = useStore((state) => state.session);
  const failure = useStore((state) => state.failure);
  const view = useStore((state) => state.view);
  const blocked = failure && (view !== "debugger" || !session);
  return (
    <>
      {session && <Header name={session.name} hasFile={session.hasFile} />}
      {blocked && <Empty title="The file cannot be shown">{failure}</Empty>}
      {session && !blocked && (
        <Boundary key={view} title="This view cannot be drawn">
          {view === "editor" && <Editor />}
          {view === "planner" && <Explorer />}
          {view === "balance" && <Balance />}
          {view === "debugger" ? <Debugger /> : <ProblemBar />}
        </Boundary>
      )}
      {session && !failure && <DiskBar name={session.name} />}
      <ConflictDialog />
      <Notice />
    </>
  );
}
