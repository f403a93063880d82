// Keys of a declaration that may be written as one value: `gold: 0` for `gold: {start: 0}`.

import * as y from "../yaml/value";

/** Where the key's value is. `short` is the key for which a lone value stands, if there is one. */
export function keyPath(file: y.Value, path: y.Path, key: string, short?: string): y.Path {
  return key === short && y.get(file, ...path)?.kind === "scalar" ? path : [...path, key];
}

/** Sets or clears a key. A lone value becomes a map once it needs a second key. */
export function withKey(
  file: y.Value,
  path: y.Path,
  key: string,
  value: y.Value | undefined,
  short?: string,
): y.Value {
  const old = y.get(file, ...path);
  if (short === undefined || old?.kind !== "scalar") {
    return value ? y.set(file, [...path, key], value) : y.clear(file, [...path, key]);
  }
  if (key === short) return y.set(file, path, value ?? y.nothing);
  return value ? y.set(file, path, y.set(y.map([[short, old]], "flow"), [key], value)) : file;
}
