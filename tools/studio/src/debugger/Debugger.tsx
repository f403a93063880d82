import { useStore } from "../store/store";
import { Empty, Panel } from "../ui/Panel";
import { Log } from "./Log";
import { MapView } from "./MapView";
import { Intent, Values } from "./panels";
import { RunningTree } from "./RunningTree";
import { Timeline } from "./Timeline";
import { Transport } from "./Transport";
import { simulate, useDebugger } from "./traces";

function NoTrace() {
  const failure = useDebugger((state) => state.failure);
  const session = useStore((state) => state.session);
  if (failure) return <Empty title="The trace cannot be read">{failure}</Empty>;
  if (session?.trace)
    return <Empty title="Waiting for the game">{session.trace} has no frames yet.</Empty>;
  return (
    <Empty title="No trace yet">
      <p>
        Start the studio with <code>--trace FILE</code> to watch a game, or press Run on a tree.
      </p>
      <button type="button" className="primary" onClick={() => simulate("")}>
        Simulate the goals
      </button>
    </Empty>
  );
}

export function Debugger() {
  const { recorded, simulated, revision, agent, time: wanted, failure } = useDebugger();
  const trace = simulated ?? recorded;
  const name =
    agent !== undefined && trace?.stories.has(agent)
      ? agent
      : [...(trace?.stories.keys() ?? [])][0];
  const story = trace?.stories.get(name ?? "");
  if (!trace || !story || name === undefined) return <NoTrace />;

  const time = Math.max(story.start, Math.min(wanted ?? story.end, story.end));
  const moment = { story, time };
  const hasTree = story.running.values.some((paths) => paths.length > 0);
  const hasMap =
    story.position.values.some(Boolean) || story.drawing.values.some((it) => it.length > 0);
  const map = <MapView trace={trace} agent={name} time={time} revision={revision} />;
  const log = <Log {...moment} revision={revision} />;
  // The middle goes to the richest picture that the trace has.
  return (
    <>
      <main>
        <aside>
          <Intent {...moment} />
          <Values title="Facts" values={story.facts} time={time} />
          <Values title="Derived" values={story.derived} time={time} />
          <Values title="Variables" values={story.variables} time={time} />
        </aside>
        {hasTree ? (
          <RunningTree key={name} {...moment} />
        ) : (
          <div className="stage">{hasMap ? map : log}</div>
        )}
        {(hasTree || hasMap) && (
          <aside className="inspector wide">
            {hasTree && hasMap && <Panel title="Map">{map}</Panel>}
            {log}
          </aside>
        )}
      </main>
      <footer className="player">
        {failure && !simulated && <p className="problem error">{failure}</p>}
        <Transport {...moment} trace={trace} agent={name} />
        <Timeline {...moment} />
      </footer>
    </>
  );
}
