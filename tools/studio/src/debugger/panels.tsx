import { Panel } from "../ui/Panel";
import { Verdicts } from "../ui/Verdicts";
import { describeStep, shortValue } from "../ui/values";
import { describeRunning } from "./running";
import type { Series } from "./series";
import { formatTime, type Story } from "./trace";
import { seek } from "./traces";

export interface Moment {
  story: Story;
  time: number;
}

const LOG_LENGTH = 60;
/** For how long a value that has changed stands out. */
const FRESH = 500_000;
const ENDINGS = ["goal_dropped", "step_failed", "no_plan"];

/** The goals, the plan, and what became of the plan before. */
export function Intent({ story, time }: Moment) {
  const goals = story.goals.at(time) ?? [];
  if (goals.length === 0) return null;
  const steps = (story.plan.at(time) ?? []).map((step, index) => ({ step, index }));
  const begun = !!story.action.at(time) || "wait" in (steps[0]?.step ?? {});
  const recent = story.events.recent(time, LOG_LENGTH);
  const ending = recent.findLast(({ value }) => ENDINGS.includes(value.kind));
  return (
    <>
      <Panel title="Goals">
        <Verdicts verdicts={goals} />
      </Panel>
      <Panel title="Plan">
        <ol className="steps ahead" aria-label="Steps">
          {steps.map(({ step, index }) => (
            <li key={index} className={index === 0 && begun ? "now" : undefined}>
              <b>{describeStep(step)}</b>
            </li>
          ))}
        </ol>
        {steps.length === 0 && <p className="hint">None.</p>}
        {ending && (
          <p className="hint">
            At {formatTime(ending.value.time)}, {ending.value.text}.
          </p>
        )}
      </Panel>
    </>
  );
}

export function Values(props: {
  title: string;
  values: ReadonlyMap<string, Series<string>>;
  time: number;
}) {
  const { title, values, time } = props;
  if (values.size === 0) return null;
  return (
    <Panel title={title}>
      {[...values].map(([name, series]) => {
        const index = series.indexAt(time);
        const fresh = index > 0 && time - (series.times[index] ?? 0) < FRESH;
        return (
          <div key={name} className={fresh ? "row value code changed" : "row value code"}>
            <span>{name}</span>
            <data title={series.values[index]}>{shortValue(series.values[index])}</data>
          </div>
        );
      })}
    </Panel>
  );
}

/** What has happened so far, newest first. With the events are the nodes that began. */
export function Log({ story, time }: Moment) {
  const events = story.events
    .recent(time, LOG_LENGTH)
    .map((it) => ({ ...it.value, at: it.time, key: `e${it.index}` }));
  const turns = story.running.recent(time, LOG_LENGTH).flatMap(({ index, time: at, value }) => {
    const text = describeRunning(story, value);
    return text ? [{ time: at, at, kind: "running", text, key: `r${index}` }] : [];
  });
  const lines = [...events, ...turns]
    .sort((a, b) => a.at - b.at)
    .slice(-LOG_LENGTH)
    .reverse();
  return (
    <Panel title="What happened" grow>
      {lines.map((line) => (
        <button
          type="button"
          key={line.key}
          className={`event ${line.kind}`}
          onClick={() => seek(line.at)}
        >
          <time>{formatTime(line.time)}</time> <span>{line.text}</span>
        </button>
      ))}
    </Panel>
  );
}
