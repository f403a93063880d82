import { placeAt } from "../model/place";
import { VARIABLE_SECTIONS } from "../model/variables";
import { open, type Problem, useStore } from "../store/store";

const DRAWING_MS = 100;

function visit({ path, message }: Problem): void {
  const place = placeAt(path);
  if (place) open(place);
  const inEditor = place || (path.length > 1 && VARIABLE_SECTIONS.some((it) => it === path[0]));
  useStore.setState({ view: inEditor ? "editor" : "planner", sought: path });
  // By then, the view has drawn the inspector of that place.
  setTimeout(() => {
    const marked = [...document.querySelectorAll("aside .problem")].find(
      (it) => it.textContent === message,
    );
    const field = marked?.closest(".field, .declaration, .panel");
    marked?.scrollIntoView({ block: "center" });
    field?.querySelector<HTMLElement>("input, select, textarea")?.focus({ preventScroll: true });
  }, DRAWING_MS);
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
            <b>{problem.line ? `line ${problem.line}` : problem.severity}</b> {problem.message}
          </button>
        ))}
      </div>
    </details>
  );
}
