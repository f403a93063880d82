import { init } from "goap-wasm";
import { openAutoplay } from "./autoplay";
import { catchUp } from "./away";
import { newGame } from "./game";
import { openMeadow } from "./meadow";
import { find, notify } from "./page";
import { openShop } from "./shop";
import { load, save, takeTurn } from "./storage";

/** A longer gap between frames is time away: a hidden tab gets no frames, nor a sleeping machine. */
const LONGEST_FRAME = 2;

async function play(): Promise<void> {
  await Promise.all([init(), takeTurn()]);
  const game = newGame();
  const clock = load(game);
  const parts = [openMeadow, openShop, openAutoplay].map((open) => open(game.keeper));

  const store = () => save(game, clock);
  setInterval(store, 5000);
  document.addEventListener("visibilitychange", store);
  addEventListener("pagehide", store);

  for (let first = true; ; first = false) {
    const elapsed = clock.tick();
    if (first || elapsed > LONGEST_FRAME) {
      find("main").inert = true;
      await catchUp(game, elapsed);
      find("main").inert = false;
    } else {
      game.crowd.advance(elapsed);
    }
    for (const refresh of parts) refresh();
    await new Promise(requestAnimationFrame);
  }
}

// Such as local storage that is full or forbidden.
addEventListener("error", (event) => notify(event.message));
play().catch((error) => notify(`${error}`));
