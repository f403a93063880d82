/** Runs `work` on one input at a time, and skips inputs that a newer one has overtaken. */
export function latestOnly<Input>(
  work: (input: Input) => Promise<void>,
  onError: (error: unknown) => void = () => {},
): (input: Input) => void {
  let waiting: Input[] = [];
  let busy = false;
  return async (input) => {
    waiting = [input];
    if (busy) return;
    busy = true;
    for (let next = waiting.pop(); next !== undefined; next = waiting.pop()) {
      await work(next).catch(onError);
    }
    busy = false;
  };
}

/** Calls `work` again and again, with a pause between the end of one call and the next. */
export function poll(work: () => Promise<void>, pause: number): void {
  setTimeout(() => work().finally(() => poll(work, pause)), pause);
}
