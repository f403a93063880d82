// Which trace the debugger shows, and where in it.

import { create } from "zustand";
import * as api from "../api/client";
import { poll } from "../store/latest";
import { complain, messageOf, useStore } from "../store/store";
import { leaveField } from "../ui/keys";
import { Trace } from "./trace";

const TRACE_POLL_MS = 300;
const RUN_TIME = "1m";

interface Debugging {
  /** That of the command line. It grows in place, and `revision` counts how often. */
  recorded?: Trace;
  revision: number;
  failure?: string;
  /** That of the last Run, which is shown instead. */
  simulated?: Trace;
  agent?: string;
  /** Nothing to stay at the newest moment. */
  time?: number;
}

export const useDebugger = create<Debugging>(() => ({ revision: 0 }));

export const seek = (time: number | undefined) => useDebugger.setState({ time });

/** Reads the trace, and then whatever the game adds to it. */
export function followTrace(): void {
  let cursor = "";
  let damaged = false;
  const step = async () => {
    try {
      const piece = await api.traceAfter(cursor);
      cursor = piece.cursor;
      if (piece.lines === "" || (damaged && !piece.first)) return;
      const { recorded: old, revision } = useDebugger.getState();
      const recorded = piece.first || !old ? new Trace() : old;
      damaged = true;
      try {
        recorded.read(piece.lines);
        damaged = false;
      } finally {
        useDebugger.setState({ recorded, revision: revision + 1, failure: undefined });
      }
    } catch (error) {
      useDebugger.setState({ failure: messageOf(error) });
    }
  };
  void step().then(() => poll(step, TRACE_POLL_MS));
}

/** Has the library run a tree or a machine of the present text, or its goals if `root` is empty. */
export async function simulate(root: string): Promise<void> {
  try {
    const simulated = new Trace();
    simulated.read(await api.run(useStore.getState().document.text, root, RUN_TIME));
    useDebugger.setState({ simulated, time: 0 });
    leaveField();
    useStore.setState({ view: "debugger" });
  } catch (error) {
    const cure = /unknown node/.test(messageOf(error))
      ? "\nOnly the game can run its own nodes. Record a trace there."
      : "";
    complain(messageOf(error).split("\n")[0] + cure);
  }
}
