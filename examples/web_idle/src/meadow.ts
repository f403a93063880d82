import type { Agent } from "goap-wasm";
import { amountText, find, show } from "./page";

type Attributes = Record<string, string | number>;

/** Spreads 0, 1, 2 and so on evenly over the range from 0 to 1. */
const spread = (i: number, step = 0.618034): number => (0.5 + i * step) % 1;

function lantern(i: number): Attributes {
  const x = 100 + 600 * spread(i);
  return { x: x - 24, y: 340 - 90 * ((x - 400) / 400) ** 2, width: 48, height: 48 };
}

/** How many of each are drawn at most, and where. */
const PLACES: Record<string, [number, (i: number) => Attributes]> = {
  jar: [
    13,
    (i) => ({ x: 90 + 580 * spread(i), y: 508 + 22 * spread(i, 0.41), width: 46, height: 46 }),
  ],
  lantern: [8, lantern],
  willow: [
    4,
    (i) => ({
      x: [90, 560, 190, 470][i] ?? 0,
      y: 310 + 12 * i,
      width: 150 - 14 * i,
      height: 150 - 14 * i,
    }),
  ],
  pond: [1, () => ({ x: 240, y: 310, width: 320, height: 320 })],
  lighthouse: [1, () => ({ x: 590, y: 193, width: 140, height: 140 })],
  moon: [1, () => ({ x: 90, y: 70, width: 190, height: 190 })],
};

function fill(
  group: Element,
  count: number,
  tag: string,
  attributes: (i: number) => Attributes,
): void {
  while (group.children.length > count) group.lastElementChild?.remove();
  for (let i = group.children.length; i < count; ++i) {
    const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes(i)))
      element.setAttribute(name, `${value}`);
    group.append(element);
  }
}

function showCatch(keeper: Agent, event: MouseEvent): void {
  const spark = document.createElement("span");
  spark.className = "spark";
  spark.textContent = `+${amountText(keeper.getBig("per_catch"))}`;
  spark.style.translate = `${event.clientX}px ${event.clientY}px`;
  spark.onanimationend = () => spark.remove();
  document.body.append(spark);
}

function hint(keeper: Agent): string {
  if (keeper.getNumber("n_moon") > 0)
    return "You have lit the moon. The meadow will glow for as long as you like.";
  if (keeper.getBig("income").equals(0)) return "Click the meadow to catch fireflies.";
  return keeper.canTap("dawn")
    ? "Greet the dawn, and the next night is brighter."
    : "Gather enough glow to light the moon.";
}

/** The picture, which grows with what has been bought. */
export function openMeadow(keeper: Agent): () => void {
  find("#catch").onclick = (event) => {
    keeper.tap("catch");
    showCatch(keeper, event);
  };
  return () => {
    const income = keeper.getBig("income");
    const stars = keeper.getNumber("stars");
    show(find("#glow"), amountText(keeper.getBig("glow").floor()));
    show(
      find("#income"),
      `glow, and ${amountText(income)} a second${stars > 0 ? ` · ${stars} stars` : ""}`,
    );
    show(find("#hint"), hint(keeper));
    for (const [building, [most, place]] of Object.entries(PLACES)) {
      const count = Math.min(most, keeper.getNumber(`n_${building}`));
      fill(find(`#all-${building}`), count, "use", (i) => ({ href: `#${building}`, ...place(i) }));
    }
    find("#line").classList.toggle("unbuilt", keeper.get("n_lantern") === 0);
    find("#light").classList.toggle("unbuilt", keeper.get("n_lighthouse") === 0);
    fill(find("#sky"), Math.min(stars, 200), "circle", (i) => ({
      cx: 800 * spread(i, 0.754878),
      cy: 320 * spread(i, 0.56984),
      r: 0.6 + spread(i),
    }));
    fill(
      find("#fireflies"),
      Math.min(40, Math.floor(8 + 4 * income.add(1).log10())),
      "circle",
      (i) => ({
        cx: 800 * spread(i, 0.754878),
        cy: 250 + 300 * spread(i, 0.56984),
        r: 5 + 4 * spread(i),
        style: `animation-delay: ${-9 * spread(i, 0.29)}s; animation-duration: ${4 + 5 * spread(i)}s`,
      }),
    );
  };
}
