import { type PointerEvent, useLayoutEffect, useRef, useState } from "react";
import type { Amount, Milestone, Play } from "../api/types";
import { durationText } from "../ui/values";
import { useBalance } from "./plays";
import { amountText, type Scale, timeScale, valueScale } from "./scales";

const MARGIN = { left: 64, right: 20, bottom: 26 };
/** The strip of marks at the top, and the title of each lane. */
const MARKS_HEIGHT = 56;
const TITLE_HEIGHT = 24;
const LEAST_LANE = 96;
/** How near to the pointer a mark is told of, in pixels. */
const NEAR = 4;
const MOST_TOLD = 6;

const valuesOf = (play: Play | undefined, name: string): Amount[] =>
  play?.curves.find((it) => it.name === name)?.values ?? [];

const valueAt = (play: Play, name: string, time: number): Amount | undefined =>
  valuesOf(play, name)[
    Math.max(
      0,
      play.times.findLastIndex((it) => it <= time),
    )
  ];

function useSize() {
  const element = useRef<HTMLDivElement>(null);
  const [size, setSize] = useState({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => entry && setSize(entry.contentRect));
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, []);
  return [element, size.width, size.height] as const;
}

interface LaneProps {
  name: string;
  play: Play;
  x: (time: number) => number;
  top: number;
  height: number;
  right: number;
  /** The moment whose value is told. */
  time: number;
}

function Lane({ name, play, x, top, height, right, time }: LaneProps) {
  const { saved, others, logValues } = useBalance();
  const lucky = [play, ...others].filter((it) => valuesOf(it, name).length === play.times.length);
  const all = [saved, ...lucky].flatMap((it) => valuesOf(it, name));
  const scale = valueScale(all, logValues, Math.max(2, height / 36));
  const y = (share: number) =>
    +(top + TITLE_HEIGHT + (height - TITLE_HEIGHT - 6) * (1 - share)).toFixed(1);
  const points = (of: Play, shares = valuesOf(of, name).map(scale.share)) =>
    shares.map((it, i) => `${x(of.times[i] ?? 0)},${y(it)}`);
  const edge = (pick: (...shares: number[]) => number) =>
    points(
      play,
      play.times.map((_, i) =>
        pick(...lucky.map((it) => scale.share(valuesOf(it, name)[i] ?? null))),
      ),
    );
  return (
    <g aria-label={name}>
      {scale.ticks.map(({ share, label }) => (
        <g key={share} className="tick">
          <line x1={MARGIN.left} x2={right} y1={y(share)} y2={y(share)} />
          <text x={MARGIN.left - 6} y={y(share) + 4} textAnchor="end">
            {label}
          </text>
        </g>
      ))}
      {lucky.length > 1 && (
        <polygon
          className="spread"
          points={[...edge(Math.min), ...edge(Math.max).reverse()].join(" ")}
        />
      )}
      {saved && <polyline className="saved" points={points(saved).join(" ")} />}
      <polyline className="curve" points={points(play).join(" ")} />
      <text className="title" x={MARGIN.left} y={top + 16}>
        {name} <tspan>{amountText(valueAt(play, name, time))}</tspan>
        {saved && valuesOf(saved, name).length > 0 && (
          <tspan className="before"> saved: {amountText(valueAt(saved, name, time))}</tspan>
        )}
      </text>
    </g>
  );
}

type Mark = Milestone & { time: number; times?: number | string };

function marksOf({ marks, milestones }: Play): Mark[] {
  return [
    ...marks,
    ...milestones.filter((it): it is Mark => it.kind === "goal" && it.time !== null),
  ];
}

function Marks({
  marks,
  x,
  bottom,
}: {
  marks: Mark[];
  x: (time: number) => number;
  bottom: number;
}) {
  const lines = (kind: Mark["kind"], from: number, to: number) =>
    [
      ...new Set(
        marks.flatMap((it) =>
          it.kind === kind ? [`M${Math.round(x(it.time))} ${from}V${to}`] : [],
        ),
      ),
    ].join("");
  let free = 0;
  const named = marks
    .filter(({ kind }) => kind !== "purchase")
    .sort((a, b) => a.time - b.time)
    .filter(({ name, time }) => {
      if (x(time) < free) return false;
      free = x(time) + 7 * name.length + 12;
      return true;
    });
  return (
    <>
      <path className="mark purchase" d={lines("purchase", MARKS_HEIGHT - 18, MARKS_HEIGHT - 4)} />
      <path className="mark prestige" d={lines("prestige", 14, bottom)} />
      <path className="mark goal" d={lines("goal", 14, bottom)} />
      {named.map(({ kind, name, time }) => {
        const isLate = x(time) > x(Number.POSITIVE_INFINITY) - 7 * name.length;
        return (
          <text
            key={`${name} ${time}`}
            className={`mark ${kind}`}
            x={x(time) + (isLate ? -4 : 4)}
            y={26}
            textAnchor={isLate ? "end" : "start"}
          >
            {name}
          </text>
        );
      })}
      <text className="tick" x={MARGIN.left - 6} y={MARKS_HEIGHT - 7} textAnchor="end">
        buys
      </text>
    </>
  );
}

function TimeAxis({
  scale,
  x,
  bottom,
}: {
  scale: Scale<number>;
  x: (share: number) => number;
  bottom: number;
}) {
  return scale.ticks.map(({ share, label }) => (
    <g key={share} className="tick">
      <line x1={x(share)} x2={x(share)} y1={MARKS_HEIGHT} y2={bottom} />
      <text x={x(share)} y={bottom + 16} textAnchor={share > 0.97 ? "end" : "middle"}>
        {label}
      </text>
    </g>
  ));
}

/** A lane for each curve, under the marks of what was bought and reached. */
export function Chart({ play, names }: { play: Play; names: readonly string[] }) {
  const { saved, logTime } = useBalance();
  const [element, width, room] = useSize();
  const [pointer, setPointer] = useState<number>();
  const end = Math.max(play.times.at(-1) ?? 0, saved?.times.at(-1) ?? 0) || 1;
  const scale = timeScale(end, logTime);
  const right = width - MARGIN.right;
  const across = (share: number) =>
    +(MARGIN.left + Math.min(share, 1) * (right - MARGIN.left)).toFixed(1);
  const x = (time: number) => across(scale.share(time));
  const laneHeight = Math.max(
    LEAST_LANE,
    (room - MARKS_HEIGHT - MARGIN.bottom) / Math.max(1, names.length),
  );
  const bottom = MARKS_HEIGHT + laneHeight * names.length;

  const marks = marksOf(play);
  const time = pointer === undefined ? end : (play.times.find((it) => x(it) >= pointer) ?? end);
  const near = marks.filter(
    (it) => pointer !== undefined && Math.abs(x(it.time) - pointer) <= NEAR,
  );
  const told = near
    .slice(0, MOST_TOLD)
    .map(({ name, times = 1 }) => (times === 1 ? name : `${name} ×${times}`));
  const follow = (event: PointerEvent<SVGElement>) =>
    setPointer(event.clientX - event.currentTarget.getBoundingClientRect().left);
  return (
    <div ref={element} className="chart">
      {width > 0 && (
        <svg
          width={width}
          height={Math.floor(bottom + MARGIN.bottom)}
          role="img"
          aria-label="Curves"
          onPointerMove={follow}
          onPointerLeave={() => setPointer(undefined)}
        >
          <TimeAxis scale={scale} x={across} bottom={bottom} />
          <Marks marks={marks} x={x} bottom={bottom} />
          {names.map((name, i) => (
            <Lane
              key={name}
              name={name}
              play={play}
              x={x}
              top={MARKS_HEIGHT + i * laneHeight}
              height={laneHeight}
              right={right}
              time={time}
            />
          ))}
          {pointer !== undefined && (
            <line className="pointer" x1={x(time)} x2={x(time)} y1={0} y2={bottom} />
          )}
        </svg>
      )}
      {pointer !== undefined && (
        <p
          className="readout"
          style={x(time) < width / 2 ? { left: x(time) + 8 } : { right: width - x(time) + 8 }}
        >
          <b>{durationText(time)}</b> {told.join(", ")}
          {near.length > MOST_TOLD && ", …"}
        </p>
      )}
    </div>
  );
}
