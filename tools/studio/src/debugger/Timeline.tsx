import { memo, useState, type WheelEvent } from "react";
import type { Verdict } from "../api/types";
import { logOf, shortValue } from "../ui/values";
import { historyOf, type Moment } from "./panels";
import { describeRunning } from "./running";
import type { Series } from "./series";
import { formatTime, type Story } from "./trace";
import { seek, useDebugger } from "./traces";

// Whatever the length of a trace, a lane is drawn from this many samples.
const SAMPLES = 1000;
const MOST_TICKS = 12;
const TICK_SECONDS = [0.1, 0.5, 1, 2, 5, 10, 30, 60, 120, 300, 600, 1800];
const SHORTEST_SPAN = 1_000_000;
const HUES = [212, 28, 152, 330, 262, 188, 50, 0];
const SHADES = ["46% 40%", "55% 25%", "22% 50%"];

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
const places = new Map<string, number>();
function colorOf(label: string): string {
  const place = places.get(label) ?? places.size;
  places.set(label, place);
  const shade = SHADES[Math.floor(place / HUES.length) % SHADES.length];
  return `hsl(${HUES[place % HUES.length]} ${shade})`;
}

/** A number over time. Over many decades it is drawn by its digits. */
function Curve({ name, series, from, to }: Span & { name: string; series: Series<string> }) {
  const texts = Array.from(
    { length: SAMPLES },
    (_, i) => series.at(from + (i / (SAMPLES - 1)) * (to - from)) ?? "0",
  );
  const isWide = texts.some((it) => logOf(it) > 6);
  const heights = texts.map((it) => (isWide ? Math.max(0, logOf(it)) : Number(it)) || 0);
  const [low, high] = [Math.min(...heights), Math.max(...heights)];
  const points = heights.map((it, i) => `${i},${1 - (it - low) / (high - low || 1)}`);
  const [least, most] = [low, high].map((it) => shortValue(texts[heights.indexOf(it)]));
  return (
    <div className="lane curve" data-name={name}>
      <svg
        viewBox={`0 -0.05 ${SAMPLES - 1} 1.1`}
        preserveAspectRatio="none"
        role="img"
        aria-label={`${name} over time`}
      >
        <polyline points={points.join(" ")} />
      </svg>
      <small>
        {least} to {most}
        {isWide && ", logarithmic"}
      </small>
    </div>
  );
}

const Lanes = memo(({ story, watched, ...span }: Span & { story: Story; watched?: string }) => {
  const history = historyOf(story, watched);
  const isNumber = history?.values.some((it) => /^-?\d/.test(it));
  const chosen = (all: Verdict[]) => all.find((it) => it.verdict === "chosen")?.goal ?? "";
  const lanes = [
    { name: "goal", lane: stretches(story.goals, chosen, span) },
    { name: "action", lane: stretches(story.action, (action) => action ?? "", span) },
    {
      name: "node",
      lane: stretches(story.running, (paths) => describeRunning(story, paths), span),
    },
    {
      name: `${watched} `,
      lane: history && !isNumber ? stretches(history, (value) => value, span) : [],
    },
  ].filter(({ lane }) => lane.length > 0);
  const percent = (samples: number) => `${(100 * samples) / SAMPLES}%`;
  return (
    <>
      {lanes.map(({ name, lane }) => (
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
      ))}
      {history && isNumber && <Curve name={watched ?? ""} series={history} {...span} />}
      <ul className="legend" aria-label="Legend">
        {[...new Set(lanes.flatMap(({ lane }) => lane.map(({ label }) => label)))].map((label) => (
          <li key={label}>
            <i style={{ background: colorOf(label) }} />
            {label}
          </li>
        ))}
      </ul>
    </>
  );
});

/** Drag to scrub, and turn the wheel to look closer. */
export function Timeline({ story, time }: Moment) {
  const watched = useDebugger((state) => state.watched);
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
      <Lanes story={story} watched={watched} from={from} to={to} />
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
