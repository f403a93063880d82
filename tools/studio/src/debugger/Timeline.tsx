import { memo, useState, type WheelEvent } from "react";
import type { Moment } from "./panels";
import { describeRunning } from "./running";
import type { Series } from "./series";
import { formatTime, type Story } from "./trace";
import { seek } from "./traces";

// Whatever the length of a trace, a lane is drawn from this many samples.
const SAMPLES = 1000;
const MOST_TICKS = 12;
const TICK_SECONDS = [0.1, 0.5, 1, 2, 5, 10, 30, 60, 120, 300, 600, 1800];
const SHORTEST_SPAN = 1_000_000;
const HUES = [212, 28, 152, 330, 262, 188, 50, 0];

interface Span {
  from: number;
  to: number;
}

function stretches<T>(series: Series<T>, name: (value: T) => string, { from, to }: Span) {
  const all: { label: string; start: number; length: number }[] = [];
  for (let i = 0; i < SAMPLES; i++) {
    const value = series.at(from + ((i + 0.5) / SAMPLES) * (to - from));
    const label = value === undefined ? "" : name(value);
    const last = all.at(-1);
    if (last?.label === label) last.length++;
    else all.push({ label, start: i, length: 1 });
  }
  return all.filter(({ label }) => label !== "");
}

/** Round moments. Past half an hour they are whole hours apart. */
function ticksOf({ from, to }: Span): number[] {
  const least = (to - from) / 1e6 / MOST_TICKS;
  const step = 1e6 * (TICK_SECONDS.find((it) => it >= least) ?? 3600 * Math.ceil(least / 3600));
  const first = Math.ceil(from / step);
  return Array.from({ length: Math.floor(to / step) - first + 1 }, (_, i) => (first + i) * step);
}

// A name keeps its color for as long as the page is open.
const hues = new Map<string, number>();
function colorOf(label: string): string {
  if (!hues.has(label)) hues.set(label, HUES[hues.size % HUES.length] ?? 0);
  return `hsl(${hues.get(label)} 46% 40%)`;
}

const Lanes = memo(({ story, ...span }: Span & { story: Story }) => {
  const lanes = {
    goal: stretches(
      story.goals,
      (all) => all.find((it) => it.verdict === "chosen")?.goal ?? "",
      span,
    ),
    action: stretches(story.action, (action) => action ?? "", span),
    node: stretches(story.running, (paths) => describeRunning(story, paths), span),
  };
  const percent = (samples: number) => `${(100 * samples) / SAMPLES}%`;
  return Object.entries(lanes)
    .filter(([, lane]) => lane.length > 0)
    .map(([name, lane]) => (
      <div key={name} className="lane" data-name={name}>
        {lane.map(({ label, start, length }) => (
          <span
            key={start}
            style={{ left: percent(start), width: percent(length), background: colorOf(label) }}
          >
            {length > SAMPLES / 50 && label}
          </span>
        ))}
      </div>
    ));
});

/** Drag to scrub, and turn the wheel to look closer. */
export function Timeline({ story, time }: Moment) {
  const [zoomed, setZoomed] = useState<Span>();
  const within = (from: number, length: number): Span => {
    const start = Math.round(Math.max(story.start, Math.min(from, story.end - length)));
    return { from: start, to: Math.min(start + Math.round(length), story.end) };
  };
  const length = zoomed ? zoomed.to - zoomed.from : story.end - story.start;
  const { from, to } = within(zoomed?.from ?? story.start, length);
  if (zoomed && (time < from || time > to)) setZoomed(within(time - length / 2, length));

  const placed = (moment: number) => ({ left: `${(100 * (moment - from)) / (to - from || 1)}%` });
  const onWheel = ({ deltaY }: WheelEvent) => {
    const next = Math.max(SHORTEST_SPAN, length * (deltaY > 0 ? 1.3 : 1 / 1.3));
    const share = (time - from) / (to - from || 1);
    setZoomed(next < story.end - story.start ? within(time - share * next, next) : undefined);
  };
  return (
    <div className="timeline" onWheel={onWheel}>
      <div className="ruler">
        {ticksOf({ from, to }).map((tick) => (
          <time key={tick} style={placed(tick)}>
            {formatTime(tick).replace(/\.00$/, "")}
          </time>
        ))}
      </div>
      <Lanes story={story} from={from} to={to} />
      <i className="playhead" style={placed(time)} />
      <input
        type="range"
        aria-label="Time"
        title="Drag to scrub. The wheel zooms."
        min={from}
        max={to}
        value={time}
        onChange={(event) => seek(event.target.valueAsNumber)}
      />
    </div>
  );
}
