/** Levenshtein's distance. */
function distance(a: string, b: string): number {
  let row = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (let i = 0; i < a.length; ++i) {
    const above = row;
    let left = i + 1;
    row = above.map((up, j) => {
      if (j > 0)
        left = Math.min(left + 1, up + 1, (above[j - 1] as number) + Number(a[i] !== b[j - 1]));
      return left;
    });
  }
  return row[b.length] as number;
}

/** The end of an error about a name that the library never sees, such as an option's key. */
export function suggestion(name: string, known: readonly string[]): string {
  let best: string | undefined;
  let least = Math.max(2, Math.floor(name.length / 3)) + 1;
  for (const each of known) {
    const apart = distance(name.toLowerCase(), each.toLowerCase());
    if (apart < least) [best, least] = [each, apart];
  }
  if (best !== undefined) return `; did you mean "${best}"?`;
  return known.length > 0 ? `; it takes ${known.join(", ")}` : "";
}
