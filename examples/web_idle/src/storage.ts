import { GoapError } from "goap-wasm";
import { Clock } from "./clock";
import type { Game } from "./game";
import { notify } from "./page";

const KEY = "firefly-meadow";

/** Waits until no other tab has the game, since each would save over the other. */
export function takeTurn(): Promise<void> {
  // A page that is not served securely has no locks.
  if (!navigator.locks) return Promise.resolve();
  const waiting = setTimeout(
    notify,
    500,
    "The meadow is open in another tab. Close that to play here.",
  );
  return new Promise((begin) => {
    navigator.locks.request(KEY, () => {
      clearTimeout(waiting);
      notify("");
      begin();
      return new Promise(() => {});
    });
  });
}

function keepCopy(text: string, cause: string): void {
  let number = 1;
  while ((localStorage.getItem(`${KEY}.${number}.kept`) ?? text) !== text) ++number;
  localStorage.setItem(`${KEY}.${number}.kept`, text);
  notify(`${cause} The old save is kept as ${KEY}.${number}.kept in local storage.`);
}

/** Continues from the save, if there is one. The clock's first tick is the time away. */
export function load({ crowd }: Game): Clock {
  const text = localStorage.getItem(KEY);
  if (text === null) return new Clock();
  try {
    const notes = crowd.restore(text);
    if (notes.length > 0) keepCopy(text, `The game has changed: ${notes.join("; ")}.`);
  } catch (error) {
    if (!(error instanceof GoapError)) throw error;
    keepCopy(text, `The save is damaged (${error.message}).`);
  }
  return new Clock(Number(crowd.memo) || Date.now());
}

export function save({ crowd }: Game, clock: Clock): void {
  crowd.memo = `${clock.paidUntil}`;
  localStorage.setItem(KEY, crowd.save());
}
