import { renameVariable, takenNames } from "../model/rename-variable";
import { useFile, useStore } from "../store/store";
import type { Value } from "../yaml/value";
import { Declarations } from "./Declarations";
import { factNames } from "./rename";

export function BlackboardPanel() {
  const kinds = useStore((state) => state.kinds);
  const derived = factNames(useStore((state) => state.domain));
  const shared = {
    taken: takenNames(useFile(), derived),
    rename: (file: Value, from: string, to: string) =>
      renameVariable(file, kinds, from, to, derived),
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
