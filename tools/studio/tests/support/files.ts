import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parse } from "../../src/yaml/parse";
import { print } from "../../src/yaml/print";
import type { Value } from "../../src/yaml/value";

export const PROJECT = fileURLToPath(new URL("../../../..", import.meta.url));

export const projectFile = (path: string) => readFileSync(join(PROJECT, path), "utf8");

export function edited(text: string, change: (file: Value) => Value): string {
  const document = parse(text);
  return print(document, change(document.root));
}

/** A text as each editor might have saved it. */
export const ENCODINGS: [string, (text: string) => string][] = [
  ["LF", (text) => text],
  ["CRLF and a BOM", (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`],
];
