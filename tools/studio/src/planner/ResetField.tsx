import { useProblemsUnder } from "../store/analysis";
import { edit } from "../store/history";
import { useFile } from "../store/store";
import { Field, ListInput, Switch } from "../ui/fields";
import * as y from "../yaml/value";

export function ResetField({ action }: { action: y.Path }) {
  const path = [...action, "reset"];
  const value = y.get(useFile(), ...path);
  const problems = useProblemsUnder(path);
  const resets = value?.kind === "map" || y.isTrue(value);
  const write = (next: y.Value | undefined) =>
    edit((file) => (next ? y.set(file, path, next) : y.clear(file, path)));
  const keep = (facts: y.Value | undefined) => {
    const next = y.set(value?.kind === "map" ? value : y.map([], "flow"), ["keep"], facts);
    return write(y.isEmpty(next) ? y.scalar("true") : next);
  };
  return (
    <>
      <Field name="reset" note="Prestige: the facts start over." problems={resets ? [] : problems}>
        <Switch
          label="reset"
          on={resets}
          onCommit={(on) => write(on ? y.scalar("true") : undefined)}
        />
      </Field>
      {resets && (
        <Field name="keep" problems={problems}>
          <ListInput label="keep" value={y.get(value, "keep")} onCommit={keep} />
        </Field>
      )}
    </>
  );
}
