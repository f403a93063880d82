// The blackboard's variables and channels, and what may be bound to them.

import type { Parameter, Variable } from "../api/types";
import * as y from "../yaml/value";

export const VARIABLE_SECTIONS = ["blackboard", "channels"] as const;

const SINGLE_TYPES = ["flag", "whole", "real", "text", "point", "entity"];
const plural = (type: string) => (type === "entity" ? "entities" : `${type}s`);
export const TYPES = [...SINGLE_TYPES, ...SINGLE_TYPES.map((type) => `list of ${plural(type)}`)];

const isType = (text: string) => TYPES.includes(text) || text === "target";

/** The start or the default of a declaration, in its short or long form. */
export function declaredValue(declaration: y.Value, key: string): y.Value | undefined {
  if (declaration.kind === "map") {
    const value = y.get(declaration, key);
    return value === y.nothing ? undefined : value;
  }
  return y.isEmpty(declaration) || isType(y.textOf(declaration)) ? undefined : declaration;
}

/** For the editor's own fields, which need it even while the file has errors. */
export function declaredType(declaration: y.Value, key: string): string {
  const named = y.textOf(y.get(declaration, "type") ?? declaration);
  if (isType(named)) return named;
  const text = y.textOf(declaredValue(declaration, key));
  if (/^(|true|false|yes|no|on|off)$/i.test(text)) return "flag";
  if (/^[-+]?[\d_]+(e\d+)?$/i.test(text)) return "whole";
  return /^[-+]?\.?\d/.test(text) ? "real" : text.startsWith("(") ? "point" : "text";
}

/** The declaration with another type or value, in its short form if it has that and it will do. */
export function redeclared(old: y.Value, key: string, type: string, value?: y.Value): y.Value {
  const short = value ?? y.scalar(type);
  const fits = short.kind === "scalar" && declaredType(short, key) === type;
  if (old.kind !== "map" && fits && (!value || type !== "text")) return short;
  const fields = old.kind === "map" ? old : y.map([], "flow");
  const long = value ? y.set(fields, [key], value) : y.clear(fields, [key]);
  const implied = value?.kind === "scalar" && declaredType(long, key) === type;
  return implied ? long : y.set(long, ["type"], y.scalar(type));
}

/** The declaration with another type. It keeps its value if that is one of the type's too. */
export function retyped(old: y.Value, key: string, type: string): y.Value {
  const value = declaredValue(old, key);
  const text = y.textOf(value).replace(/^([-+]?\d+)\.0*$/, "$1");
  const isWhole = /^[-+]?\d+$/.test(text);
  if (isWhole && type === "whole") return redeclared(old, key, type, y.scalar(text));
  if (isWhole && type === "real") return redeclared(old, key, type, y.scalar(`${text}.0`));
  const widens = type === "list of reals" && declaredType(old, key) === "list of wholes";
  return redeclared(old, key, type, widens ? value : undefined);
}

export function variablesOf(file: y.Value): Variable[] {
  return VARIABLE_SECTIONS.flatMap((section) =>
    y.pairsOf(y.get(file, section)).map(({ key, value }) => {
      return { name: key, type: declaredType(value, "start"), channel: section === "channels" };
    }),
  );
}

/** Those of a tree or a machine. */
export function parametersOf(definition: y.Value | undefined): Parameter[] {
  return y.pairsOf(y.get(definition, "parameters")).map(({ key, value }) => {
    const given = declaredValue(value, "default");
    return {
      name: key,
      type: declaredType(value, "default"),
      accepts: y.textOf(y.get(value, "accepts")) === "variable" ? "variable" : "anything",
      default: given && y.show(given),
      note: y.textOf(y.get(value, "note")),
    };
  });
}

/** Whether a value of the type `given` serves where `wanted` is. */
export function serves(given: string, wanted: string): boolean {
  if (wanted === "target") return ["point", "entity", "target"].includes(given);
  return wanted === "any" || given === wanted || (given === "whole" && wanted === "real");
}
