import { renameVariable, takenNames } from "../model/rename-variable";
import { useFile, useStore } from "../store/store";
import type { Value } from "../yaml/value";
import { Declarations } from "./Declarations";
import { expandedNames } from "./rename";

export function BlackboardPanel() {
  const kinds = useStore((state) => state.kinds);
  const expanded = expandedNames(useStore((state) => state.domain));
  const shared = {
    taken: takenNames(useFile(), expanded),
    rename: (file: Value, from: string, to: string) =>
      renameVariable(file, kinds, from, to, expanded),
  };
  return (
    <>
      <Declarations
        {...shared}
        title="Blackboard"
        noun="variable"
        path={["blackboard"]}
        valueKey="start"
      />
      <Declarations {...shared} title="Channels" noun="channel" path={["channels"]} />
    </>
  );
}
