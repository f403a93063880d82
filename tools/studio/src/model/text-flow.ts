// A state, a tree or a machine can be named by a text variable. This finds the texts that can end
// up in such a variable: directly, or through other variables, channels and parameters.

import * as y from "../yaml/value";
import { literal, literalText } from "./assignment";
import { sameName } from "./expression";
import { argument, type Kinds } from "./node";
import { subtreesOf, typeOfName } from "./parameters";
import { definitionPath, findDefinition, type Place } from "./place";
import { redeclared, VARIABLE_SECTIONS } from "./variables";
import { type Argument, argumentsIn, mapArguments, mapDefinitions } from "./walk";

/** A variable's or a channel's name, or "definition/parameter". */
export type Holder = string;

const parameterHolder = (definition: string, name: string): Holder => `${definition}/${name}`;

/** What holds text under that name, as it is seen from inside a tree or a machine. */
export function holderNamed(file: y.Value, place: Place, name: string): Holder | undefined {
  if (typeOfName(file, place, name) !== "text") return undefined;
  const own = y.pairsOf(y.get(file, ...definitionPath(place), "parameters"));
  const hidden = own.some(({ key }) => sameName(key, name));
  return (hidden ? parameterHolder(place.name, name) : name).normalize();
}

/** What the argument is stored in. */
function receiversOf(file: y.Value, { place, node, kind, name }: Argument): Holder[] {
  const [first, second] = kind.parameters;
  if (kind.builtIn && first?.accepts === "variable" && name === second?.name) {
    const holder = holderNamed(file, place, y.textOf(argument(node, kind, first.name)));
    return holder ? [holder] : [];
  }
  return subtreesOf(node, kind).map((tree) => parameterHolder(tree, name).normalize());
}

/** The holders, and all whose text can reach one of them. */
export function withSources(file: y.Value, kinds: Kinds, holders: readonly Holder[]): Set<Holder> {
  const flows = argumentsIn(file, kinds).flatMap((it) => {
    const source = holderNamed(file, it.place, y.textOf(it.value));
    if (!source) return [];
    return receiversOf(file, it).flatMap((receiver) => [
      { from: source, to: receiver },
      // A tree writes to the variable that it is given.
      ...(it.parameter?.accepts === "variable" ? [{ from: receiver, to: source }] : []),
    ]);
  });
  const all = new Set(holders);
  for (const holder of all) for (const { from, to } of flows) if (to === holder) all.add(from);
  return all;
}

/** Replaces the text `from` wherever it is stored in one of the holders, as a start or by a node. */
export function renameText(
  file: y.Value,
  kinds: Kinds,
  holders: ReadonlySet<Holder>,
  from: string,
  to: string,
  within: (place: Place) => boolean = () => true,
): y.Value {
  const used = mapArguments(file, kinds, (value, it) => {
    if (!within(it.place) || !receiversOf(file, it).some((one) => holders.has(one))) return value;
    if (value.kind !== "scalar") {
      return sameName(literalText(value) ?? "", from)
        ? y.set(value, ["text"], y.scalar(to))
        : value;
    }
    if (!sameName(value.text, from) || holderNamed(file, it.place, from)) return value;
    return holderNamed(file, it.place, to) ? literal(to) : y.scalar(to);
  });
  const inDeclarations = (all: y.Value, key: string, holder: (name: string) => Holder) =>
    y.mapValues(all, (it, name) =>
      holders.has(holder(name).normalize()) && sameName(y.textOf(y.get(it, key)), from)
        ? redeclared(it, key, "text", y.scalar(to))
        : it,
    );
  const defaults = mapDefinitions(used, (definition, place) =>
    y.update(definition, ["parameters"], (all) =>
      within(place) ? inDeclarations(all, "default", (it) => parameterHolder(place.name, it)) : all,
    ),
  );
  return VARIABLE_SECTIONS.reduce(
    (all, section) => y.update(all, [section], (it) => inDeclarations(it, "start", (name) => name)),
    defaults,
  );
}

/** Those in which a machine keeps the name of its state. */
export function stateHolders(file: y.Value, kinds: Kinds, place: Place): Holder[] {
  const name = y.textOf(y.get(file, ...definitionPath(place), "variable"));
  const own = holderNamed(file, place, name);
  if (!own) return [];
  // If it is a parameter, the variables that are passed for it hold the state too.
  const passed = argumentsIn(file, kinds).flatMap((it) => {
    const given = holderNamed(file, it.place, y.textOf(it.value));
    return given && it.kind.name === "subtree" && receiversOf(file, it).includes(own)
      ? [given]
      : [];
  });
  return [own, ...passed];
}

/** Whether a `subtree` node's `tree` is a variable or a parameter, and which. A tree's name wins. */
export function treeHolder(file: y.Value, place: Place, name: string): Holder | undefined {
  return findDefinition(file, name) ? undefined : holderNamed(file, place, name);
}
