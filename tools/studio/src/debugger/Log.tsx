import { useMemo, useState } from "react";
import { matches, Search, Select } from "../ui/fields";
import { Panel, Tool } from "../ui/Panel";
import { shortValue } from "../ui/values";
import { historyOf, type Moment } from "./panels";
import { describeRunning } from "./running";
import { Series } from "./series";
import { formatTime, type Story } from "./trace";
import { seek, useDebugger } from "./traces";

interface Entry {
  time: number;
  kind: string;
  text: string;
}

const PAGE = 60;
const FILTERS: Record<string, readonly string[]> = {
  "goals and plans": [
    "goal_chosen",
    "goal_reached",
    "goal_dropped",
    "no_plan",
    "plan_made",
    "idle",
  ],
  steps: ["step_started", "step_completed", "step_failed", "step_stopped", "tapped"],
  trouble: ["goal_dropped", "no_plan", "step_failed", "backed_off", "loop", "no_body", "omitted"],
  messages: ["message", "command"],
  nodes: ["running"],
};

/** Each with the time of its frame: the changes of one value, or else the events and the nodes that began. */
function entriesOf(story: Story, watched: string | undefined): [number, Entry][] {
  const listed = <T,>({ times, values }: Series<T>, entry: (value: T, time: number) => Entry) =>
    values.map((value, i): [number, Entry] => [times[i] ?? 0, entry(value, times[i] ?? 0)]);
  const history = historyOf(story, watched);
  if (history)
    return listed(history, (value, time) => ({
      time,
      kind: "value",
      text: `${watched} = ${shortValue(value)}`,
    }));
  const turns = listed(story.running, (paths, time) => ({
    time,
    kind: "running",
    text: describeRunning(story, paths),
  }));
  return [...listed(story.events, (event) => event), ...turns.filter(([, { text }]) => text)].sort(
    ([a], [b]) => a - b,
  );
}

/** What has happened so far, newest first. */
export function Log({ story, time, revision }: Moment & { revision: number }) {
  const watched = useDebugger((state) => state.watched);
  const [search, setSearch] = useState("");
  const [filter, setFilter] = useState("");
  const [length, setLength] = useState(PAGE);
  const isHistory = historyOf(story, watched) !== undefined;
  // biome-ignore lint/correctness/useExhaustiveDependencies: a story grows in place.
  const all = useMemo(() => entriesOf(story, watched), [story, watched, revision]);
  const found = useMemo(() => {
    const kinds = isHistory ? undefined : FILTERS[filter];
    const series = new Series<Entry>();
    for (const [at, entry] of all) {
      if ((!kinds || kinds.includes(entry.kind)) && matches(entry.text, search))
        series.push(at, entry);
    }
    return series;
  }, [all, isHistory, filter, search]);

  const past = found.indexAt(time) + 1;
  const tools = isHistory && (
    <Tool label="Back to the events" onClick={() => useDebugger.setState({ watched: undefined })}>
      ×
    </Tool>
  );
  return (
    <Panel title={isHistory ? `History of ${watched}` : "What happened"} tools={tools} grow>
      <div className="row filters">
        <Search label="Search the events" value={search} onChange={setSearch} />
        {!isHistory && (
          <Select
            label="Kind of event"
            value={filter}
            none="all"
            options={Object.keys(FILTERS)}
            onCommit={setFilter}
          />
        )}
      </div>
      {past < found.times.length && (
        <button type="button" className="event hint" onClick={() => seek(found.times[past])}>
          {found.times.length - past} later. Go to the next.
        </button>
      )}
      {found
        .recent(time, length)
        .reverse()
        .map(({ index, time: at, value }) => (
          <button
            type="button"
            key={index}
            className={`event ${value.kind}`}
            onClick={() => seek(at)}
          >
            <time>{formatTime(value.time)}</time> <span>{value.text}</span>
          </button>
        ))}
      {past > length && (
        <button type="button" className="event hint" onClick={() => setLength(length * 4)}>
          {past - length} earlier. Show more.
        </button>
      )}
      {found.times.length === 0 && <p className="hint">Nothing.</p>}
    </Panel>
  );
}
