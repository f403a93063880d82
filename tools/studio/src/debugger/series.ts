/** A value over time, kept as the moments at which it changed. */
export class Series<T> {
  readonly times: number[] = [];
  readonly values: T[] = [];

  /** Times must not go back. */
  push(time: number, value: T): void {
    this.times.push(time);
    this.values.push(value);
  }

  /** The place of the last change at or before the time, or -1. */
  indexAt(time: number): number {
    let [low, high] = [0, this.times.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.times[middle] ?? 0) <= time) low = middle + 1;
      else high = middle;
    }
    return low - 1;
  }

  at(time: number): T | undefined {
    return this.values[this.indexAt(time)];
  }

  /** The last `count` changes up to the time, oldest first. */
  recent(time: number, count: number): { index: number; time: number; value: T }[] {
    const end = this.indexAt(time) + 1;
    const start = Math.max(0, end - count);
    return this.values.slice(start, end).map((value, i) => {
      return { index: start + i, time: this.times[start + i] ?? 0, value };
    });
  }
}
