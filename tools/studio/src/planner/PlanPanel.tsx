import type { Domain, Plan, Step } from "../api/types";
import { Field, Select } from "../ui/fields";
import { Panel } from "../ui/Panel";
import { Verdicts } from "../ui/Verdicts";
import { describeStep, durationText, shortValue } from "../ui/values";
import { useExplorer } from "./what-if";

const MAX_STEPS = 500;

function headline({ status, goal, steps, cost, optimal, lower_bound }: Plan): string {
  if (status === "limit_reached") return "The search ran out of budget.";
  if (goal === null) return "There is no goal to take up.";
  if (status === "unreachable") return `There is no plan for ${goal}.`;
  if (steps.length === 0) return `${goal} holds already.`;
  const [spent, least] = [cost, lower_bound].map((it) => shortValue(String(it)));
  if (optimal) return `${goal} costs ${spent}, proven cheapest.`;
  return `${goal} costs ${spent}, ${lower_bound ? `and no plan costs less than ${least}` : "not proven cheapest"}.`;
}

function describeChange([fact, value]: [string, string]): string {
  return value === "true"
    ? fact
    : value === "false"
      ? `not ${fact}`
      : `${fact} = ${shortValue(value)}`;
}

function StepText({ step }: { step: Step }) {
  if (!("repeat" in step))
    return <b className={"wait" in step ? "wait" : undefined}>{describeStep(step)}</b>;
  const inner = step.repeat.map((each, index) => ({ each, index }));
  return (
    <>
      <b>repeat ×{step.times}</b>
      <span className="loop">
        {inner.map(({ each, index }) => (
          <StepText key={index} step={each} />
        ))}
      </span>
    </>
  );
}

function Steps({ plan }: { plan: Plan }) {
  const takesTime = (plan.starts.at(-1) ?? 0) > 0;
  const shown = useExplorer((state) => state.step);
  const steps = plan.steps.slice(0, MAX_STEPS).map((step, index) => ({ step, index }));
  return (
    <ol className="steps" aria-label="Steps">
      {steps.map(({ step, index }) => (
        <li key={index}>
          <button
            type="button"
            title="Show all facts after this step"
            aria-current={index === shown}
            onClick={() => useExplorer.setState({ step: index === shown ? undefined : index })}
          >
            <StepText step={step} />
            <span className="code">
              {Object.entries(plan.changes[index] ?? {})
                .map(describeChange)
                .join(", ")}
            </span>
          </button>
          {takesTime && index < plan.starts.length && (
            <time title="When it begins">{durationText(plan.starts[index] ?? 0)}</time>
          )}
        </li>
      ))}
      {plan.steps.length > MAX_STEPS && <li>and {plan.steps.length - MAX_STEPS} more</li>}
    </ol>
  );
}

export function PlanPanel({ domain }: { domain: Domain }) {
  const { goal, plan, failure, planning } = useExplorer();
  return (
    <Panel title="Plan" grow tools={planning && <span className="hint">planning…</span>}>
      <Field name="goal">
        <Select
          label="Goal"
          value={goal}
          options={domain.goals.map(({ name }) => name)}
          none="the one that an agent would choose"
          onCommit={(name) => useExplorer.setState({ goal: name })}
        />
      </Field>
      {failure && <p className="problem error">{failure}</p>}
      {plan && (
        <div className={planning ? "answer stale" : "answer"}>
          <p className={plan.status === "found" ? "sentence" : "sentence warning"}>
            {headline(plan)}
            {!!plan.starts[plan.steps.length] &&
              ` It takes ${durationText(plan.starts[plan.steps.length] ?? 0)}.`}
          </p>
          <Steps plan={plan} />
          <Verdicts verdicts={plan.goals} />
          {plan.obstacles.map((it) => (
            <div key={it.goal}>
              <h3>Why {it.goal} has no plan</h3>
              <pre>{it.text}</pre>
            </div>
          ))}
        </div>
      )}
    </Panel>
  );
}
