// Reads the format of docs/reference/file-formats.md. Times are microseconds.

import { parseJson } from "../api/json";
import type { Step, Verdict } from "../api/types";
import { parse } from "../yaml/parse";
import { map, type Value } from "../yaml/value";
import { type Frame, type Happening, isFrame, type Shape, type Vector } from "./frame";
import { Series } from "./series";

const VERSION = 1;

/** The last event that drops or replaces a plan, after that of its own step that led to it. */
function endingOf(events: readonly Happening[]): Happening[] | undefined {
  const index = events.findLastIndex(({ kind, again }) => kind === "goal_dropped" || again);
  const end = events[index];
  if (!end) return undefined;
  const isCause = ({ kind, goal, time }: Happening) =>
    (kind === "step_failed" || (kind === "step_stopped" && !!end.again)) &&
    goal === end.goal &&
    time === end.time;
  return [...events.slice(0, index).filter(isCause).slice(-1), end];
}

/** All that a trace says of one agent. */
export class Story {
  end: number;
  library: Value = map();
  readonly goals = new Series<Verdict[]>();
  readonly action = new Series<string | null>();
  readonly plan = new Series<Step[]>();
  readonly running = new Series<string[]>();
  readonly position = new Series<Vector | null>();
  readonly drawing = new Series<Shape[]>();
  /** By the time of the frame that has them. */
  readonly events = new Series<Happening>();
  /** What ended each plan before its goal was reached. */
  readonly endings = new Series<Happening[]>();
  /** The times of the frames in which it did or decided something. */
  readonly turns = new Series<null>();
  readonly facts = new Map<string, Series<string>>();
  readonly derived = new Map<string, Series<string>>();
  readonly variables = new Map<string, Series<string>>();

  constructor(readonly start: number) {
    this.end = start;
  }

  add(frame: Frame): void {
    const { time } = frame;
    const note = <T>(series: Series<T>, value: T | undefined) =>
      value !== undefined && series.push(time, value);
    // First, because it alone can throw.
    if (frame.library) this.library = parse(JSON.stringify(frame.library)).root;
    this.end = time;
    note(this.goals, frame.goals);
    note(this.action, frame.action);
    note(this.plan, frame.plan);
    note(this.running, frame.running);
    note(this.position, frame.position);
    note(this.drawing, frame.drawing);
    if (frame.events || frame.running) note(this.turns, null);
    if (frame.omitted)
      note(this.events, { time, kind: "omitted", text: `${frame.omitted} events left out` });
    for (const event of frame.events ?? []) note(this.events, event);
    note(this.endings, endingOf(frame.events ?? []));
    for (const key of ["facts", "derived", "variables"] as const) {
      for (const [name, value] of Object.entries(frame[key] ?? {})) {
        const series = this[key].get(name) ?? new Series();
        this[key].set(name, series);
        if (series.values.at(-1) !== value) note(series, value);
      }
    }
  }
}

/** Nothing unless it is JSON. Trimming takes off a byte-order mark too. */
function parseLine(line: string): unknown {
  try {
    return parseJson(line.trim());
  } catch {
    return undefined;
  }
}

export class Trace {
  axes = "xz";
  /** Whether the beginning has been dropped to keep the trace within its bound. */
  truncated = false;
  readonly stories = new Map<string, Story>();
  private lines = 0;

  /** Takes whole lines. Throws at one that is damaged, and keeps all before it. */
  read(text: string): void {
    for (const line of text.split("\n")) {
      if (line.trim() === "") continue;
      if (this.lines++ === 0) this.readHeader(line);
      else this.readFrame(line);
    }
  }

  private readHeader(line: string): void {
    const header = parseLine(line) as Record<string, unknown> | null | undefined;
    if (header?.format !== "goap trace" || typeof header.version !== "number") {
      throw new Error("This file is not a trace.");
    }
    if (header.version > VERSION) {
      throw new Error(
        `This trace has version ${header.version}, and this studio reads ${VERSION}. Update goap.`,
      );
    }
    if (header.axes === "xy" || header.axes === "xyz") this.axes = header.axes;
    this.truncated = typeof header.dropped === "number" && header.dropped > 0;
  }

  private readFrame(line: string): void {
    try {
      const frame = parseLine(line);
      if (!isFrame(frame)) throw new Error();
      const known = this.stories.get(frame.agent);
      const story = known && frame.time >= known.end ? known : new Story(frame.time);
      story.add(frame);
      this.stories.set(frame.agent, story);
    } catch {
      throw new Error(`Line ${this.lines} of the trace is damaged.`);
    }
  }
}

export function formatTime(time: number): string {
  const hundredths = Math.round(time / 1e4);
  const [hours, minutes] = [Math.floor(hundredths / 360_000), Math.floor(hundredths / 6000) % 60];
  const seconds = ((hundredths % 6000) / 100).toFixed(2).padStart(5, "0");
  return hours > 0
    ? `${hours}:${String(minutes).padStart(2, "0")}:${seconds}`
    : `${minutes}:${seconds}`;
}
