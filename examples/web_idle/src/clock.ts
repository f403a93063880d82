/** The longest that a clock which was set back can hold up the pay for time away, in ms. */
const LONGEST_DEBT = 12 * 3600 * 1000;

/** Measures real time, and pays no stretch of the calendar twice. */
export class Clock {
  #lastFrame = performance.now();

  /** @param paidUntil The latest date that the game has seen, in ms. */
  constructor(public paidUntil = Date.now()) {}

  /** The seconds since the last call, or at first since the save. */
  tick(): number {
    const frame = performance.now();
    const date = Date.now();
    // The page's own clock cannot be set, but may stand still while the machine sleeps.
    const elapsed = Math.max(
      frame - this.#lastFrame,
      date - this.paidUntil > 1000 ? date - this.paidUntil : 0,
    );
    this.#lastFrame = frame;
    this.paidUntil = Math.min(Math.max(this.paidUntil, date), date + LONGEST_DEBT);
    return elapsed / 1000;
  }
}
