import type { Game } from "./game";
import { actionText, amountText, find, show, showList, timeText } from "./page";

/** Shorter absences pass without a word. */
const WORTH_TELLING = 30;
/** About a frame's worth of work. */
const SLICE = 60_000;

/** Passes the time away in slices, so that the page stays alive, and says what came of it. */
export async function catchUp({ crowd, keeper }: Game, seconds: number): Promise<void> {
  const dialog = find<HTMLDialogElement>("#away");
  const progress = find<HTMLProgressElement>("progress", dialog);
  const [lifetime, income] = [keeper.getBig("lifetime"), keeper.getBig("income")];
  const tell = (text: string, lines: string[], finished: boolean) => {
    show(find("p", dialog), text);
    showList(find("ul", dialog), lines);
    progress.hidden = finished;
    find("form", dialog).hidden = !finished;
    if (!dialog.open) dialog.showModal();
  };

  let summary = crowd.catchUp(seconds, SLICE);
  while (!summary.finished) {
    if (summary.elapsed + summary.remaining >= WORTH_TELLING)
      tell("Counting the fireflies…", [], false);
    progress.value = summary.elapsed / (summary.elapsed + summary.remaining);
    await new Promise(requestAnimationFrame);
    summary = crowd.catchUp(0, SLICE);
  }
  if (summary.elapsed < WORTH_TELLING) return;

  const gained = amountText(keeper.getBig("lifetime").subtract(lifetime));
  const lines = summary.tallies.map(({ action, completed }) => actionText(action, completed));
  if (!income.equals(keeper.getBig("income"))) {
    lines.unshift(`Glow a second: ${amountText(income)} → ${amountText(keeper.getBig("income"))}`);
  }
  const asleep = summary.forfeited > 0 ? " After that, the fireflies slept." : "";
  tell(`In ${timeText(summary.elapsed)} the meadow gathered ${gained} glow.${asleep}`, lines, true);
}
