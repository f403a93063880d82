// Which games the Balance view shows. None of it is saved.
//
// A draft answers a slider at once. When that rests, the same games are played in earnest, and then
// with other seeds. A game is only ever set against one that was played in the same way.

import { create } from "zustand";
import * as api from "../api/client";
import type { Play, PlayQuestion } from "../api/types";
import { latestOnly } from "../store/latest";
import { withoutPlaces } from "../store/store";

const REST_MS = 200;
const MAX_REMEMBERED = 48;
export const SEEDS = 20;

interface Balance {
  time: string;
  /** Constants by name. */
  tried: ReadonlyMap<string, string>;
  /** The curves that are drawn, once the user has chosen. */
  chosen?: readonly string[];
  logValues: boolean;
  logTime: boolean;

  play?: Play;
  /** That of the saved file, if that is another game. */
  saved?: Play;
  /** The same as `play`, with other luck. */
  others: Play[];
  stage: "stale" | "draft" | "seeds" | "done";
  failure?: string;
}

export const useBalance = create<Balance>(() => ({
  time: "1h",
  tried: new Map(),
  logValues: true,
  logTime: false,
  others: [],
  stage: "stale",
}));

/** Nothing takes the change back. */
export function tryConstant(name: string, value: string | undefined): void {
  const tried = new Map(useBalance.getState().tried);
  if (value === undefined) tried.delete(name);
  else tried.set(name, value);
  useBalance.setState({ tried });
}

export interface Wish {
  text: string;
  savedText: string;
  time: string;
  constants: ReadonlyMap<string, string>;
}

const remembered = new Map<string, Play>();
let newest: Wish | undefined;

async function played(text: string, question: PlayQuestion): Promise<Play | undefined> {
  const key = JSON.stringify([text, question, [...question.constants]]);
  const play = remembered.get(key) ?? (await api.play(text, question));
  if (!play) return undefined;
  // The oldest use comes first.
  remembered.delete(key);
  remembered.set(key, play);
  if (remembered.size > MAX_REMEMBERED) remembered.delete([...remembered.keys()][0] as string);
  return play;
}

/** A saved file with errors has no curves. */
async function playBoth(wish: Wish, draft: boolean): Promise<Pick<Balance, "play" | "saved">> {
  const { text, savedText, time, constants } = wish;
  const play = await played(text, { time, constants, seed: 0, draft });
  if (!play || (text === savedText && constants.size === 0) || (!draft && wish !== newest))
    return { play, saved: undefined };
  return {
    play,
    saved: await played(savedText, { time, constants: new Map(), seed: 0, draft }).catch(
      () => undefined,
    ),
  };
}

function fail(wish: Wish, error: unknown): void {
  const failure = withoutPlaces(error).replace(/^goap: --\w+: /, "");
  if (wish === newest) useBalance.setState({ failure, stage: "done" });
}

async function refine(wish: Wish): Promise<void> {
  await new Promise((resolve) => setTimeout(resolve, REST_MS));
  if (wish !== newest) return;
  const both = await playBoth(wish, false);
  if (!both.play || wish !== newest) return;
  const hasSpread = both.play.luck && both.play.finished;
  useBalance.setState({ ...both, stage: hasSpread ? "seeds" : "done" });
  for (let seed = 1; hasSpread && seed < SEEDS; ++seed) {
    const other = await played(wish.text, {
      time: wish.time,
      constants: wish.constants,
      seed,
      draft: false,
    });
    if (!other || wish !== newest) return;
    useBalance.setState(({ others }) => ({
      others: [...others, other],
      stage: seed < SEEDS - 1 ? "seeds" : "done",
    }));
  }
}

// A draft is not cut short, or none would end while a slider moves.
const draft = latestOnly(async (wish: Wish) => {
  try {
    const both = await playBoth(wish, true);
    if (both.play)
      useBalance.setState({
        ...both,
        others: [],
        failure: undefined,
        stage: wish === newest ? "draft" : "stale",
      });
    refine(wish).catch((error) => fail(wish, error));
  } catch (error) {
    fail(wish, error);
  }
});

export function wishFor(wish: Wish): void {
  newest = wish;
  useBalance.setState({ stage: "stale" });
  draft(wish);
}
