// The paths of running nodes, such as "sentry/2/1" and "monster/hunt/update/1".

import { ROOT, readForest } from "../model/forest";
import { findDefinition, type Place, placeName } from "../model/place";
import { useStore } from "../store/store";
import type { Value } from "../yaml/value";
import type { Story } from "./trace";

/** The canvas on which the node is. */
export function placeOf(library: Value, path: string): Place | undefined {
  const [name = "", state, key] = path.split("/");
  const place = findDefinition(library, name);
  return place?.section === "machines" && state && key ? { ...place, part: { state, key } } : place;
}

/** The ids of the boxes of that canvas that are running. */
export function runningIds(place: Place, paths: readonly string[]): string[] {
  const prefix = placeName(place);
  const rests = paths.flatMap((path) =>
    `${path}/`.startsWith(`${prefix}/`) ? [path.slice(prefix.length)] : [],
  );
  if (place.section === "machines" && !place.part)
    return rests.map((rest) => rest.split("/")[1] ?? "");
  return rests.length > 0 ? [ROOT, ...rests.map((rest) => `top${rest}`)] : [];
}

const labels = new WeakMap<Value, Map<string, string>>();

function label(library: Value, path: string): string {
  const place = placeOf(library, path);
  if (!place) return path;
  if (place.section === "machines" && !place.part) return path.split("/").at(-1) ?? "";
  let node = readForest(library, place, useStore.getState().kinds).top;
  for (const step of path.slice(placeName(place).length).split("/").slice(1))
    node = node?.children[Number(step) - 1];
  return [...new Set([place.part?.state, node?.kind.name])].filter(Boolean).join(" · ");
}

/** A name for the last of the running nodes, which is the innermost. */
export function describeRunning({ library }: Story, paths: readonly string[]): string {
  const path = paths.at(-1);
  if (path === undefined) return "";
  const known = labels.get(library) ?? new Map<string, string>();
  labels.set(library, known);
  if (!known.has(path)) known.set(path, label(library, path));
  return known.get(path) ?? "";
}
