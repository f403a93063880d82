import type { Milestone, Play } from "../api/types";
import { idOf } from "../planner/declarations";
import { useExplorer } from "../planner/what-if";
import { useStore } from "../store/store";
import { Panel } from "../ui/Panel";
import { durationText } from "../ui/values";
import { useBalance } from "./plays";

const MAX_ROWS = 200;
const NEVER = Number.POSITIVE_INFINITY;

function visit(sort: "actions" | "goals", name: string): void {
  useExplorer.setState({ selected: idOf(sort, name) });
  useStore.setState({ view: "planner" });
}

function Finding(props: {
  sort: "actions" | "goals";
  name: string;
  look: string;
  text: string;
  more?: string;
}) {
  const { sort, name, look, text, more } = props;
  return (
    <button
      type="button"
      className={`item dotted finding ${look}`}
      title={`Edit ${name}`}
      onClick={() => visit(sort, name)}
    >
      <b className="clipped">{name}</b>
      <time>
        {text}
        {more && <small>{more}</small>}
      </time>
    </button>
  );
}

function timeIn(play: Play, { kind, name }: Milestone): number {
  return play.milestones.find((it) => it.kind === kind && it.name === name)?.time ?? NEVER;
}

const timeText = (time: number) => (time === NEVER ? "not reached" : durationText(time));

function Milestones({ play }: { play: Play }) {
  const { saved, others } = useBalance();
  const lost = saved?.milestones.filter(
    (it) => !play.milestones.some(({ kind, name }) => kind === it.kind && name === it.name),
  );
  const all = [...play.milestones, ...(lost ?? [])].sort(
    (a, b) => timeIn(play, a) - timeIn(play, b) || 0,
  );
  const compared = (milestone: Milestone) => {
    const times = [play, ...others].map((it) => timeIn(it, milestone));
    const [soonest, latest] = [Math.min(...times), Math.max(...times)].map(timeText);
    const before = saved && timeText(timeIn(saved, milestone));
    const isOther = before && before !== timeText(timeIn(play, milestone));
    return [isOther && `saved: ${before}`, soonest !== latest && `by luck: ${soonest} to ${latest}`]
      .filter(Boolean)
      .join("\n");
  };
  return (
    <Panel title="Milestones">
      {all.slice(0, MAX_ROWS).map((it) => (
        <Finding
          key={`${it.kind} ${it.name}`}
          sort={it.kind === "goal" ? "goals" : "actions"}
          name={it.name}
          look={it.kind}
          text={timeText(timeIn(play, it))}
          more={compared(it)}
        />
      ))}
      {all.length === 0 && (
        <p className="hint">Goals with once, and the first of each purchase, are listed here.</p>
      )}
    </Panel>
  );
}

/** What a designer asks of a game. */
export function Findings({ play }: { play: Play }) {
  const waits = play.waits.filter((it) => it.seconds > 0).toSorted((a, b) => b.seconds - a.seconds);
  return (
    <aside className="inspector findings">
      {play.stuck && (
        <Panel title={`Idle since ${durationText(play.stuck.since)}`}>
          <pre>{play.stuck.because.replace(/^ {2}/gm, "")}</pre>
        </Panel>
      )}
      {play.problems.length > 0 && (
        <Panel title="Trouble">
          {play.problems.map((text) => (
            <p key={text} className="problem warning">
              {text}
            </p>
          ))}
        </Panel>
      )}
      <Milestones play={play} />
      {waits.length > 0 && (
        <Panel title="Longest waits">
          {waits.map(({ from, seconds, action }) => (
            <div key={from} className="item finding">
              <span className="clipped">
                {action === null ? "after the last purchase" : `for ${action}`}
              </span>
              <time>
                {durationText(seconds)}
                <small>from {durationText(from)}</small>
              </time>
            </div>
          ))}
        </Panel>
      )}
      {play.unused.length > 0 && (
        <Panel title="Never done">
          {play.unused.slice(0, MAX_ROWS).map(({ action, affordable }) => (
            <Finding
              key={action}
              sort="actions"
              name={action}
              look="action"
              text={affordable === null ? "never in reach" : "not worth it"}
              more={affordable === null ? undefined : `in reach at ${durationText(affordable)}`}
            />
          ))}
        </Panel>
      )}
    </aside>
  );
}
