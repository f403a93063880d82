import { placeAt } from "../model/place";
import { open, type Problem, useStore } from "../store/store";

function visit({ path }: Problem): void {
  const place = placeAt(path);
  if (place) open(place);
  const inPlans = ["facts", "derived", "actions", "goals"].includes(String(path[0]));
  useStore.setState({ view: inPlans ? "planner" : "editor", sought: path });
}

const count = (n: number, noun: string) => (n > 0 ? `${n} ${noun}${n === 1 ? "" : "s"}` : "");

/** What the library finds wrong with the text as it stands. */
export function ProblemBar() {
  const problems = useStore((state) => state.problems);
  const checked = useStore((state) => state.checkedText === state.document.text);
  const errors = problems.filter((problem) => problem.severity === "error").length;
  const counts = [count(errors, "error"), count(problems.length - errors, "warning")];
  return (
    <details className="problem-bar" aria-busy={!checked}>
      <summary className={problems[0]?.severity ?? "sound"}>
        <b>{counts.filter(Boolean).join(", ") || "No problems"}</b> {problems[0]?.message}
      </summary>
      <div>
        {problems.map((problem) => (
          <button
            type="button"
            key={`${problem.path}:${problem.message}`}
            className={`item ${problem.severity}`}
            onClick={() => visit(problem)}
          >
            <b>line {problem.line}</b> {problem.message}
          </button>
        ))}
      </div>
    </details>
  );
}
