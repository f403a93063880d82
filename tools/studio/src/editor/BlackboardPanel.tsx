import { renameVariable, takenNames } from "../model/rename";
import { useFile, useStore } from "../store/store";
import type { Value } from "../yaml/value";
import { Declarations } from "./Declarations";

export function BlackboardPanel() {
  const kinds = useStore((state) => state.kinds);
  const shared = {
    taken: takenNames(useFile()),
    rename: (file: Value, from: string, to: string) => renameVariable(file, kinds, from, to),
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
