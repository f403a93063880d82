import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { revise } from "../../src/model/revise";
import type { Sharing } from "../../src/yaml/links";
import { parse } from "../../src/yaml/parse";
import type { Path, Value } from "../../src/yaml/value";

export const PROJECT = fileURLToPath(new URL("../../../..", import.meta.url));

export const projectFile = (path: string) => readFileSync(join(PROJECT, path), "utf8");

/** The game at the top of docs/idle-game/economies.md. */
export const bakery = (): string =>
  /```yaml\n(.*?)```/s.exec(projectFile("docs/idle-game/economies.md"))?.[1] ?? "";

export function edited(text: string, change: (file: Value) => Value, sharing?: Sharing): string {
  const document = parse(text);
  return revise(document, change(document.root), sharing).document.text;
}

export function pathsOf(value: Value, path: Path = []): Path[] {
  if (value.kind === "scalar") return [];
  return value.entries.flatMap((entry, i) => {
    const here = [...path, value.kind === "map" ? entry.key : i];
    return [here, ...pathsOf(entry.value, here)];
  });
}

/** A text as each editor might have saved it. */
export const ENCODINGS: [string, (text: string) => string][] = [
  ["LF", (text) => text],
  ["CRLF and a BOM", (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`],
];
