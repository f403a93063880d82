import "@xyflow/react/dist/base.css";
import "./styles/base.css";
import "./styles/controls.css";
import "./styles/panels.css";
import "./styles/canvas.css";
import "./styles/planner.css";
import "./styles/balance.css";
import "./styles/debugger.css";

import { createRoot } from "react-dom/client";
import * as api from "./api/client";
import { followTrace } from "./debugger/traces";
import { keepAnalyzing } from "./store/analysis";
import { refresh } from "./store/disk";
import { poll } from "./store/latest";
import { hasUnsaved, messageOf, useStore } from "./store/store";
import { App } from "./ui/App";

const FILE_POLL_MS = 1500;

async function start(): Promise<void> {
  const session = await api.session();
  if (session.hasFile) {
    await refresh();
    keepAnalyzing();
    poll(refresh, FILE_POLL_MS);
  }
  if (session.trace !== null) {
    useStore.setState({ view: "debugger" });
    followTrace(session.trace);
  }
  useStore.setState({ session, kinds: new Map(session.kinds.map((kind) => [kind.name, kind])) });
  document.title = `${session.name} · goap studio`;
}

addEventListener(
  "beforeunload",
  (event) => hasUnsaved(useStore.getState()) && event.preventDefault(),
);
start().catch((error) => useStore.setState({ failure: messageOf(error) }));
createRoot(document.getElementById("app") as HTMLElement).render(<App />);
