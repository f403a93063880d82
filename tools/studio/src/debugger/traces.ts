// Which trace the debugger shows, and where in it.

import { create } from "zustand";
import * as api from "../api/client";
import { studioAdvice } from "../store/advice";
import { poll } from "../store/latest";
import { complain, messageOf, useStore, withoutPlaces } from "../store/store";
import { leaveField } from "../ui/keys";
import { Trace } from "./trace";

const TRACE_POLL_MS = 300;
const RUN_TIME = "1m";

interface Debugging {
  /** That of the command line. It grows in place, and `revision` counts how often. */
  recorded?: Trace;
  revision: number;
  /** What is wrong with its file, or with the way to it. */
  failure?: string;
  /** A fact, a derived value or a variable whose history is shown. */
  watched?: string;
  /** That of the last Run, which is shown instead. */
  simulated?: Trace;
  agent?: string;
  /** Nothing to stay at the newest moment. */
  time?: number;
}

export const useDebugger = create<Debugging>(() => ({ revision: 0 }));

export const seek = (time: number | undefined) => useDebugger.setState({ time });

/** Reads the trace, and then whatever the game adds to it. */
export function followTrace(path: string): void {
  let cursor = "";
  let damage: string | undefined;
  const read = (lines: string, first: boolean) => {
    const { recorded: old, revision } = useDebugger.getState();
    const recorded = first || !old ? new Trace() : old;
    try {
      recorded.read(lines);
      damage = undefined;
    } catch (error) {
      damage = messageOf(error);
    }
    useDebugger.setState({ recorded, revision: revision + 1 });
  };
  const step = async (): Promise<string | undefined> => {
    const { lines, first, end, cursor: next } = await api.traceAfter(cursor);
    cursor = next;
    if (lines !== "" && (first || !damage)) read(lines, first);
    if (end === "missing") return `There is no file ${path}. It opens as soon as a game writes it.`;
    if (first && lines === "") {
      return end === "half"
        ? `${path} has no whole line, so it is no trace, or is cut off.`
        : `${path} is empty.`;
    }
    // A game that is writing may be in the middle of a line, but not for long.
    const isCutOff = end === "half" && lines === "";
    return (
      damage ??
      (isCutOff
        ? "The trace is cut off in the middle of a line. All before that is shown."
        : undefined)
    );
  };
  const look = async () => {
    const failure = await step().catch(messageOf);
    if (failure !== useDebugger.getState().failure) useDebugger.setState({ failure });
  };
  void look().then(() => poll(look, TRACE_POLL_MS));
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
    complain(studioAdvice(withoutPlaces(error).split("\n")[0] ?? "") + cure);
  }
}
