import { useMemo } from "react";
import type { Point } from "../model/node";
import type { Shape, Vector } from "./frame";
import type { Story, Trace } from "./trace";

const TRAIL_LENGTH = 150;
const GRID_LINES = 12;

type Project = (vector: Vector) => Point;

/** From above with z down the page, or for a 2D game from the front with y up. */
const projection =
  (axes: string): Project =>
  ([x, y, z]) => ({ x, y: axes === "xy" ? -y : z });

/** All that the map will ever show, so that it stands still while time passes. */
function extent(trace: Trace, project: Project) {
  const box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  const include = (vector: Vector, radius = 0) => {
    const { x, y } = project(vector);
    box.left = Math.min(box.left, x - radius);
    box.right = Math.max(box.right, x + radius);
    box.top = Math.min(box.top, y - radius);
    box.bottom = Math.max(box.bottom, y + radius);
  };
  for (const story of trace.stories.values()) {
    for (const position of story.position.values) if (position) include(position);
    for (const shape of story.drawing.values.flat()) {
      if ("circle" in shape) include(shape.circle, shape.radius);
      else include("line" in shape ? shape.to : shape.point);
    }
  }
  const size = Math.max(box.right - box.left, box.bottom - box.top, 1);
  const margin = size * 0.08;
  const [x, y] = [box.left - margin, box.top - margin];
  return { x, y, width: box.right - x + margin, height: box.bottom - y + margin, size };
}

/** Keeps its size in pixels, whatever the scale of the map. */
function Mark({ at, label, className }: { at: Point; label: string; className: string }) {
  return (
    <g className={className} transform={`translate(${at.x} ${at.y})`}>
      <g className="pixels">
        <circle r={className === "mark" ? 3 : 7} />
        <text y={className === "mark" ? -8 : 21}>{label}</text>
      </g>
    </g>
  );
}

function ShapeView({ shape, project }: { shape: Shape; project: Project }) {
  if ("point" in shape)
    return <Mark at={project(shape.point)} label={shape.label} className="mark" />;
  if ("line" in shape) {
    const [from, to] = [project(shape.line), project(shape.to)];
    return <line x1={from.x} y1={from.y} x2={to.x} y2={to.y} />;
  }
  const { x, y } = project(shape.circle);
  return <circle className="range" cx={x} cy={y} r={shape.radius} />;
}

function Actor(props: {
  name: string;
  story: Story;
  time: number;
  chosen: boolean;
  project: Project;
}) {
  const { name, story, time, project } = props;
  const position = story.position.at(time);
  const trail = story.position
    .recent(time, TRAIL_LENGTH)
    .flatMap(({ value }) => (value ? [project(value)] : []));
  return (
    <g className={props.chosen ? "actor chosen" : "actor"}>
      {story.drawing.at(time)?.map((shape) => (
        <g key={JSON.stringify(shape)} className="shape" color={shape.color}>
          <ShapeView shape={shape} project={project} />
        </g>
      ))}
      <polyline points={trail.map(({ x, y }) => `${x},${y}`).join(" ")} />
      {position && <Mark at={project(position)} label={name} className="body" />}
    </g>
  );
}

export function MapView(props: { trace: Trace; agent: string; time: number; revision: number }) {
  const { trace, agent, time, revision } = props;
  const project = projection(trace.axes);
  // biome-ignore lint/correctness/useExhaustiveDependencies: a trace grows in place.
  const { x, y, width, height, size } = useMemo(() => extent(trace, project), [trace, revision]);
  const cell = 10 ** Math.round(Math.log10(size / GRID_LINES));
  const measure = (svg: SVGSVGElement | null) => {
    const scale = svg?.getScreenCTM()?.a;
    if (scale) svg.style.setProperty("--pixel", String(1 / scale));
  };
  return (
    <svg
      ref={measure}
      className="map"
      viewBox={`${x} ${y} ${width} ${height}`}
      role="img"
      aria-label="Map from above"
    >
      <pattern id="ground" width={cell} height={cell} patternUnits="userSpaceOnUse">
        <path d={`M${cell} 0H0V${cell}`} strokeWidth={size / 700} />
      </pattern>
      <rect
        x={x - 4 * size}
        y={y - 4 * size}
        width={9 * size}
        height={9 * size}
        fill="url(#ground)"
      />
      {[...trace.stories].map(([name, story]) => (
        <Actor
          key={name}
          name={name}
          story={story}
          time={time}
          chosen={name === agent}
          project={project}
        />
      ))}
    </svg>
  );
}
