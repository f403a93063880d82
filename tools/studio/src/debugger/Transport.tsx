import { useEffect, useEffectEvent, useState } from "react";
import { Select } from "../ui/fields";
import { useKeys } from "../ui/keys";
import { Tool } from "../ui/Panel";
import type { Moment } from "./panels";
import { formatTime, type Trace } from "./trace";
import { seek, useDebugger } from "./traces";

const SPEEDS = ["0.25×", "1×", "4×", "16×", "256×"];

export function Transport({ story, time, trace, agent }: Moment & { trace: Trace; agent: string }) {
  const following = useDebugger((state) => state.time === undefined);
  const canReturn = useDebugger((state) => state.simulated && state.recorded);
  const [playing, setPlaying] = useState(false);
  const [speed, setSpeed] = useState("1×");

  const pass = useEffectEvent((milliseconds: number) => {
    if (!playing) return;
    const next = time + 1000 * milliseconds * Number.parseFloat(speed);
    // Once it has caught up, it stays with the game.
    seek(next < story.end ? Math.round(next) : undefined);
    if (next >= story.end) setPlaying(false);
  });
  useEffect(() => {
    if (!playing) return;
    let last: number | undefined;
    let request = requestAnimationFrame(function frame(now) {
      pass(now - (last ?? now));
      last = now;
      request = requestAnimationFrame(frame);
    });
    return () => cancelAnimationFrame(request);
  }, [playing]);

  const play = () => {
    if (!playing && time >= story.end) seek(story.start);
    setPlaying(!playing);
  };
  const { turns } = story;
  const back = () => seek(turns.times[turns.indexAt(time - 1)] ?? story.start);
  const forward = () => seek(turns.times[turns.indexAt(time) + 1] ?? story.end);
  useKeys({ " ": play, arrowleft: back, arrowright: forward });

  return (
    <div className="transport">
      <Select
        label="Agent"
        value={agent}
        options={[...trace.stories.keys()]}
        onCommit={(it) => useDebugger.setState({ agent: it })}
      />
      <Tool label="Previous decision" onClick={back}>
        ‹
      </Tool>
      <button type="button" className="primary play" title="Space" onClick={play}>
        {playing ? "Pause" : "Play"}
      </button>
      <Tool label="Next decision" onClick={forward}>
        ›
      </Tool>
      <Select label="Speed" value={speed} options={SPEEDS} onCommit={setSpeed} />
      <time className="code">
        <b>{formatTime(time)}</b> / {formatTime(story.end)}
      </time>
      <span className="hint">
        {trace.truncated && "The beginning was dropped to bound the trace."}
      </span>
      {canReturn && (
        <button
          type="button"
          onClick={() => useDebugger.setState({ simulated: undefined, time: undefined })}
        >
          Back to the game's trace
        </button>
      )}
      <button
        type="button"
        aria-pressed={following}
        title="Stay at the newest moment"
        onClick={() => {
          setPlaying(false);
          seek(following ? time : undefined);
        }}
      >
        Follow
      </button>
    </div>
  );
}
