import { problemsUnder } from "../store/analysis";
import { edit } from "../store/history";
import { useFile, useStore } from "../store/store";
import * as y from "../yaml/value";
import { Problems } from "./fields";
import { Tool } from "./Panel";
import { TextInput } from "./TextInput";

/** The keys of a map that are at fault and have no field, so that each can be renamed or removed. */
export function StrayKeys({
  path,
  isKnown,
}: {
  path: y.Path;
  isKnown: (entry: y.Entry) => boolean;
}) {
  const owner = y.get(useFile(), ...path);
  const problems = useStore((state) => state.problems);
  const rename = (from: string, to: string) =>
    edit((file) => {
      if (to === "" || y.get(owner, to)) throw new Error(`There is a key "${to}" already.`);
      return y.renameKey(file, path, from, to);
    });
  return y.pairsOf(owner).map((entry) => {
    const { key, value } = entry;
    const found = problemsUnder(problems, [...path, key]);
    if (found.length === 0 || isKnown(entry)) return null;
    return (
      <div key={key} className="field faulty">
        <div className="row">
          <TextInput
            label={`Key ${key}`}
            className="code"
            value={key}
            onCommit={(to) => rename(key, to)}
          />
          <Tool
            label={`Remove the key ${key}`}
            onClick={() => edit((file) => y.set(file, [...path, key], undefined))}
          >
            ×
          </Tool>
        </div>
        <p className="hint code clipped">{y.show(value)}</p>
        <Problems problems={found} />
      </div>
    );
  });
}

export const among = (keys: readonly string[]) => (entry: y.Entry) => keys.includes(entry.key);
