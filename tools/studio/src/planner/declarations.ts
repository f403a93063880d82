import * as y from "../yaml/value";
import { splitId } from "./domain-graph";

const VARIABLE = /\$\{[^}]*\}|\$[\p{L}\p{N}_]+/u;

/** The names that a row gives a template, as a pattern. Names have no special characters. */
function patternOf(key: string): RegExp {
  const parts = key.split(VARIABLE).map((part) => part.replace(/[^\p{L}\p{M}\p{N}_]/gu, ""));
  return new RegExp(`^${parts.join(".*").normalize()}$`, "u");
}

/** Where the file declares a fact, an action or a goal: under its name, or under its template's. */
export function declarationPath(file: y.Value, id: string): [string, string] | undefined {
  const [sort, name] = splitId(id);
  if (!sort) return undefined;
  const keys = y.pairsOf(y.get(file, sort)).map(({ key }) => key);
  // The library composes accents, and the file may not have.
  const own = keys.find((key) => key.normalize() === name);
  if (own !== undefined) return [sort, own];
  // Of several templates, that with the most of the name spelled out.
  const literal = (key: string) => key.split(VARIABLE).join("").length;
  const [template] = keys
    .filter((key) => key.includes("$") && patternOf(key).test(name))
    .sort((a, b) => literal(b) - literal(a));
  return template === undefined ? undefined : [sort, template];
}
