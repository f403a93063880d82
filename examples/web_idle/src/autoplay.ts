import type { Agent, Step } from "goap-wasm";
import { actionText, find, show, showList, timeText } from "./page";

const SHOWN_STEPS = 5;

function stepText(step: Step, spent: number): string {
  if (step.kind === "action") return actionText(step.action, step.times);
  if (step.kind === "wait") return `Save up for ${timeText(step.seconds - spent)}`;
  return `${step.times} times: ${step.repeat.map((each) => stepText(each, 0)).join(", ")}`;
}

/** The switch, and the plan that the library is following. */
export function openAutoplay(keeper: Agent): () => void {
  const toggle = find<HTMLInputElement>("#autoplay input");
  toggle.onchange = () => keeper.set("autoplay", toggle.checked);
  return () => {
    toggle.checked = keeper.getFlag("autoplay");
    const plan = toggle.checked ? keeper.plan() : [];
    const lines = plan
      .map((step, i) =>
        step.kind === "wait" && step.seconds < 1
          ? ""
          : stepText(step, i === 0 ? keeper.info().stepElapsed : 0),
      )
      .filter(Boolean);
    const status =
      lines.length > 0
        ? `Its plan has ${lines.length} step${lines.length > 1 ? "s" : ""}:`
        : "Thinking…";
    show(
      find("#thinking"),
      toggle.checked ? status : "A planner tends the meadow, also while you are away.",
    );
    showList(find("#plan"), lines.slice(0, SHOWN_STEPS));
  };
}
