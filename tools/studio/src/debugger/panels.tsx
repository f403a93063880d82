import { Panel } from "../ui/Panel";
import { Verdicts } from "../ui/Verdicts";
import { describeStep, shortValue } from "../ui/values";
import type { Series } from "./series";
import { formatTime, type Story } from "./trace";
import { useDebugger } from "./traces";

export interface Moment {
  story: Story;
  time: number;
}

/** For how long a value that has changed stands out. */
const FRESH = 500_000;

export const historyOf = ({ facts, derived, variables }: Story, name: string | undefined) =>
  [facts, derived, variables].map((all) => all.get(name ?? "")).find(Boolean);

/** The goals, the plan, and what became of the plan before. */
export function Intent({ story, time }: Moment) {
  const goals = story.goals.at(time) ?? [];
  if (goals.length === 0) return null;
  const steps = (story.plan.at(time) ?? []).map((step, index) => ({ step, index }));
  const begun = !!story.action.at(time) || "wait" in (steps[0]?.step ?? {});
  const ending = story.endings.at(time);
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
            At {formatTime(ending[0]?.time ?? 0)},{" "}
            {ending.map(({ text }) => text).join(". Then it ")}.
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
  const watched = useDebugger((state) => state.watched);
  if (values.size === 0) return null;
  return (
    <Panel title={title}>
      {[...values].map(([name, series]) => {
        const index = series.indexAt(time);
        const fresh = index > 0 && time - (series.times[index] ?? 0) < FRESH;
        return (
          <button
            type="button"
            key={name}
            className={fresh ? "item value code changed" : "item value code"}
            title="Show its history"
            aria-current={name === watched}
            onClick={() => useDebugger.setState({ watched: name === watched ? undefined : name })}
          >
            <span>{name}</span>
            <data title={series.values[index]}>{shortValue(series.values[index])}</data>
          </button>
        );
      })}
    </Panel>
  );
}
