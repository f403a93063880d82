import { diff3Merge } from "node-diff3";

const linesOf = (text: string) => text.split(/(?<=\n)/);

/** Both sides' changes to `base`, or nothing if they touch the same lines. */
export function merge(base: string, mine: string, theirs: string): string | undefined {
  const regions = diff3Merge(linesOf(mine), linesOf(base), linesOf(theirs));
  if (regions.some((region) => region.conflict)) return undefined;
  return regions.flatMap((region) => region.ok ?? []).join("");
}
