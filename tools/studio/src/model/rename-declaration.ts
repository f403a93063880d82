// Renames a fact, a derived value, an action, a goal, a timer, a kind, a job or a mood, and its uses.

import * as y from "../yaml/value";
import { mapWords, sameName } from "./expression";
import { requireName, requireOperandName } from "./names";
import type { Kinds } from "./node";
import { EXPRESSION_FIELDS, inMoods, renameOperand, takenNames } from "./rename-variable";
import { sharersOf } from "./rows";
import { fill, renameInSections, rowsOf } from "./templates";
import { mapArguments } from "./walk";

export interface RenameContext {
  kinds: Kinds;
  /** The names that templates have made, by section. */
  expanded: (section: string) => readonly string[];
  /** Whether a game's saves may have the name. */
  isStored: (section: string, name: string) => boolean;
}

const OPERANDS = ["facts", "derived", "moods"];
const IN_SAVES = ["facts", "actions", "goals", "moods"];

function renameKind(file: y.Value, { kinds }: RenameContext, from: string, to: string): y.Value {
  const named = renameInSections(
    file,
    { actions: ["at", "becomes"], jobs: ["at", "becomes"] },
    from,
    to,
  );
  const inStage = (stage: y.Value): y.Value =>
    stage.kind === "list"
      ? y.mapValues(stage, inStage)
      : y.update(stage, ["becomes"], (it) =>
          y.mapTexts(it, (text) => (sameName(text, from) ? to : text)),
        );
  const staged = y.update(named, ["jobs"], (all) =>
    y.mapValues(all, (job) => y.update(job, ["then"], inStage)),
  );
  return y
    .pairsOf(y.get(file, "kinds", from))
    .reduce(
      (all, { key }) => renameOperand(all, kinds, `${from}.${key}`, `${to}.${key}`, []),
      staged,
    );
}

function renameUses(
  file: y.Value,
  context: RenameContext,
  path: y.Path,
  from: string,
  to: string,
): y.Value {
  const [section, kind] = path;
  const { kinds, expanded } = context;
  if (section === "kinds" && path.length > 2)
    return renameOperand(file, kinds, `${kind}.${from}`, `${kind}.${to}`, []);
  if (section === "kinds") return renameKind(file, context, from, to);
  if (section === "actions") {
    return inMoods(
      renameInSections(file, { actions: ["same_as"] }, from, to),
      ["completed", "failed"],
      from,
      to,
    );
  }
  if (section === "goals") {
    return mapArguments(inMoods(file, ["reached"], from, to), kinds, (value, it) =>
      it.kind.name === "reach" && sameName(y.textOf(value), from) ? y.scalar(to) : value,
    );
  }
  if (!OPERANDS.includes(String(section))) return file;
  return renameOperand(file, kinds, from, to, takenNames(file, OPERANDS.flatMap(expanded)));
}

/** Where another template of the same table spells the name as its declaration does. */
function renameInSharers(file: y.Value, path: y.Path, from: string, to: string): y.Value {
  return sharersOf(file, path).reduce((all, [section, key]) => {
    const fields: readonly string[] = EXPRESSION_FIELDS[section as keyof typeof EXPRESSION_FIELDS];
    const rename = (text: string) => mapWords(text, (word) => (word === from ? to : word));
    return y.update(all, [section, key], (body) =>
      y.mapValues(body, (value, field) =>
        fields.includes(field) ? y.mapTexts(value, rename) : value,
      ),
    );
  }, file);
}

/** Lets old saves find it. One that was renamed to it before is sent on, or is at home again. */
function keepSaves(file: y.Value, isStored: boolean, from: string, to: string): y.Value {
  const earlier = y
    .pairsOf(y.get(file, "renames"))
    .filter((it) => sameName(y.textOf(it.value), from));
  if (isStored) {
    return y.get(file, "renames", from) ? file : y.set(file, ["renames", from], y.scalar(to));
  }
  return earlier.reduce(
    (all, { key }) =>
      y.prune(y.set(all, ["renames", key], sameName(key, to) ? undefined : y.scalar(to)), [
        "renames",
      ]),
    file,
  );
}

function requireFree(
  file: y.Value,
  context: RenameContext,
  path: y.Path,
  old: string[],
  fresh: string[],
): void {
  const section = String(path[0]);
  const isOperand = OPERANDS.includes(section);
  const siblings = y.pairsOf(y.get(file, ...path.slice(0, -1))).map(({ key }) => key);
  const others = isOperand
    ? takenNames(file, OPERANDS.flatMap(context.expanded))
    : context.expanded(section);
  const taken = [...siblings, ...others].filter((it) => it !== path.at(-1));
  for (const name of fresh.filter((it, i) => it !== old[i])) {
    (isOperand ? requireOperandName : requireName)(name, taken);
  }
}

/** `path` leads to the declaration. The name of a template is renamed in each of its rows. */
export function renameDeclaration(
  file: y.Value,
  context: RenameContext,
  path: y.Path,
  to: string,
): y.Value {
  const [section, from] = [String(path[0]), String(path.at(-1))];
  const rows = rowsOf(y.get(file, ...path) ?? y.nothing);
  const namesOf = (key: string) => [
    ...new Set(rows.length > 0 ? rows.map((row) => fill(key, row)) : [key]),
  ];
  const [old, fresh] = [namesOf(from), namesOf(to)];
  if (y.get(file, ...path.slice(0, -1), to)) throw new Error(`"${to}" is taken.`);
  if (fresh.some((it) => it.includes("$")))
    throw new Error("A $ in a name stands for a column. Add that to its rows first.");
  requireFree(file, context, path, old, fresh);

  let result =
    OPERANDS.includes(section) && from.includes("$") ? renameInSharers(file, path, from, to) : file;
  // With more or fewer names than before, there is no telling which is which.
  for (const [i, name] of old.length === fresh.length ? old.entries() : []) {
    const next = fresh[i] as string;
    if (next === name) continue;
    result = renameUses(result, context, path, name, next);
    if (IN_SAVES.includes(section))
      result = keepSaves(result, context.isStored(section, name), name, next);
  }
  return y.renameKey(result, path.slice(0, -1), from, to);
}
