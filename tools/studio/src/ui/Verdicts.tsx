import type { Verdict } from "../api/types";
import { shortValue } from "./values";

function reason({ verdict, condition }: Verdict): string {
  const reasons: Record<string, string> = {
    chosen: "chosen",
    outranked: "outranked",
    when_fails: `only when ${condition}`,
    keep_while_fails: `only while ${condition}`,
    already_met: "already met",
    no_priority: "its priority has no value",
    no_plan: "has no plan",
    limit_reached: "the search gave up",
    awaits_step: "waits for a committed step to end",
    within_margin: "not more urgent by the margin",
    not_considered: "not taken up yet",
  };
  return reasons[verdict] ?? verdict;
}

/** The goals by priority, each with why it is or is not the one. */
export function Verdicts({ verdicts }: { verdicts: readonly Verdict[] }) {
  const priority = (it: Verdict) => it.priority ?? 0;
  const highest = Math.max(0, ...verdicts.map(priority)) || 1;
  return (
    <ul className="verdicts">
      {verdicts
        .toSorted((a, b) => priority(b) - priority(a))
        .map((it) => (
          <li key={it.goal} className={it.verdict}>
            <b>{it.goal}</b> <span>{reason(it)}</span>{" "}
            <data>{it.priority === null ? "–" : shortValue(String(it.priority))}</data>
            <i style={{ width: `${(100 * Math.max(0, priority(it))) / highest}%` }} />
          </li>
        ))}
    </ul>
  );
}
