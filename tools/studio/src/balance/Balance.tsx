import { useEffect, useMemo } from "react";
import type { Domain, Play } from "../api/types";
import { domainText } from "../store/analysis";
import { useStore } from "../store/store";
import { Select } from "../ui/fields";
import { Empty, Panel } from "../ui/Panel";
import { TextInput } from "../ui/TextInput";
import { durationText } from "../ui/values";
import { parse } from "../yaml/parse";
import { Chart } from "./Chart";
import { Constants } from "./Constants";
import { Findings } from "./Findings";
import { SEEDS, useBalance, wishFor } from "./plays";

const TIMES = ["10m", "1h", "8h", "7d", "365d"];
const FIRST_CURVES = 3;

/** What flows and what it flows by come first, since those are an idle game's money and income. */
function likelyCurves({ curves }: Play, domain: Domain | undefined): string[] {
  const likely = (domain?.facts ?? []).flatMap(({ name, rate }) =>
    rate ? [name, ...rate.text.split(/[^\p{L}\p{N}_]+/u)] : [],
  );
  const names = curves.map(({ name }) => name);
  return [...new Set([...likely.filter((it) => names.includes(it)), ...names])].slice(
    0,
    FIRST_CURVES,
  );
}

function Status({ play }: { play: Play }) {
  const { stage, saved, others } = useBalance();
  const spread =
    others.length > 0 &&
    `Shaded: the spread of ${others.length + 1} seeds${stage === "seeds" ? ` of ${SEEDS}` : ""}.`;
  const parts = [
    (stage === "draft" || stage === "stale") && "A hasty player's game. A careful one's follows…",
    stage === "done" &&
      !play.finished &&
      `It took too much work to play past ${durationText(play.times.at(-1) ?? 0)}.`,
    saved && "Dashed: the saved file.",
    spread,
  ];
  return <p className="hint status">{parts.filter(Boolean).join(" ")}</p>;
}

function Curves({ play }: { play: Play }) {
  const domain = useStore((state) => state.domain);
  const { chosen, logValues, logTime, stage } = useBalance();
  const all = play.curves.map(({ name }) => name);
  const names = (chosen ?? likelyCurves(play, domain)).filter((it) => all.includes(it));
  const choose = (next: string[]) => useBalance.setState({ chosen: next });
  return (
    <section className="stage balance" aria-label="Game" aria-busy={stage !== "done"}>
      <div className="toolbar">
        {names.map((name) => (
          <button
            type="button"
            key={name}
            className="tag fact"
            title="Hide it"
            onClick={() => choose(names.filter((it) => it !== name))}
          >
            {name} ×
          </button>
        ))}
        <Select
          label="Add a curve"
          value=""
          none="add a curve…"
          options={all.filter((it) => !names.includes(it))}
          onCommit={(name) => choose([...names, name])}
        />
        <button
          type="button"
          aria-pressed={logValues}
          onClick={() => useBalance.setState({ logValues: !logValues })}
        >
          Log values
        </button>
        <button
          type="button"
          aria-pressed={logTime}
          onClick={() => useBalance.setState({ logTime: !logTime })}
        >
          Log time
        </button>
      </div>
      {all.length > 0 ? (
        <Chart play={play} names={names} />
      ) : (
        <Empty title="No number changes">
          Give a fact a rate, or the agent a goal that it can work for.
        </Empty>
      )}
      <Status play={play} />
    </section>
  );
}

/** Plays the file, and lets its numbers be tried. */
export function Balance() {
  const document = useStore((state) => state.document);
  const onDisk = useStore((state) => state.saved.text);
  const known = useStore((state) => state.constants);
  const offline = useStore((state) => state.offline);
  const { time, tried, play, failure } = useBalance();
  const text = useMemo(() => domainText(document), [document]);
  const savedText = useMemo(() => domainText(parse(onDisk)), [onDisk]);
  const names = known.map(({ name }) => name).join("\n");

  useEffect(() => {
    const constants = new Map([...tried].filter(([name]) => names.split("\n").includes(name)));
    if (!offline) wishFor({ text, savedText, time, constants });
  }, [text, savedText, time, tried, names, offline]);

  const setTime = (next: string) => useBalance.setState({ time: next });
  return (
    <main>
      <aside className="constants">
        <Panel title="Play for">
          <div className="row">
            <nav className="choices">
              {TIMES.map((it) => (
                <button
                  type="button"
                  key={it}
                  aria-current={it === time}
                  onClick={() => setTime(it)}
                >
                  {it}
                </button>
              ))}
            </nav>
            <TextInput
              label="Time to play"
              className="code"
              value={time}
              unsaved={false}
              onCommit={setTime}
            />
          </div>
        </Panel>
        <Constants />
      </aside>
      {failure !== undefined && (
        <Empty title="This cannot be played">
          <pre>{failure}</pre>
        </Empty>
      )}
      {failure === undefined && (play ? <Curves play={play} /> : <Empty title="Playing…" />)}
      {failure === undefined && play && <Findings play={play} />}
    </main>
  );
}
