import type { Agent } from "goap-wasm";
import { BUILDINGS } from "./game";
import { amountText, find, show, timeText } from "./page";

type Refresh = () => void;

function addRow(symbol: string): HTMLElement {
  const row = find("li", find<HTMLTemplateElement>("#offer").content).cloneNode(
    true,
  ) as HTMLElement;
  find("use", row).setAttribute("href", `#${symbol}`);
  row.id = `offer-${symbol}`;
  return find("#shop").appendChild(row);
}

/** A button that taps the action. It fills up while its price is saved for. */
function offer(
  keeper: Agent,
  button: HTMLButtonElement,
  label: Element,
  action: string,
  most: () => number,
): Refresh {
  button.onclick = () => keeper.tapMany(action, most());
  return () => {
    const { times, prices } = keeper.quoteTaps(action, most());
    const price = prices.glow ?? keeper.getBig(`price_${action}`);
    button.disabled = times === 0;
    button.style.setProperty(
      "--saved",
      `${Math.min(1, keeper.getBig("glow").divide(price).toNumber())}`,
    );
    show(label, `${times > 1 ? `${times} for ` : ""}${amountText(price)}`);
  };
}

function netOffer(keeper: Agent): Refresh {
  const row = addRow("net");
  find(".upgrade", row).remove();
  const refresh = offer(keeper, find(".buy", row), find(".price", row), "weave", () => 1);
  return () => {
    refresh();
    show(find("b", row), "A finer net");
    show(find("small", row), `Triples the ${amountText(keeper.getBig("per_catch"))} of a catch`);
  };
}

function buildingOffer(
  keeper: Agent,
  building: string,
  name: string,
  previous: string | undefined,
): Refresh {
  const row = addRow(building);
  const most = () => Number(find<HTMLSelectElement>("#amount").value);
  const buy = offer(keeper, find(".buy", row), find(".price", row), `buy_${building}`, most);
  const upgrade = offer(
    keeper,
    find(".upgrade", row),
    find(".upgrade small", row),
    `upgrade_${building}`,
    () => 1,
  );
  find(".upgrade", row).title = `Double the glow of every ${name.toLowerCase()}`;
  return () => {
    const count = keeper.getNumber(`n_${building}`);
    row.hidden = count === 0 && previous !== undefined && keeper.get(`n_${previous}`) === 0;
    if (row.hidden) return;
    buy();
    upgrade();
    const wait = keeper.timeUntilReady(`buy_${building}`);
    const when = wait > 0 && wait < 36000 ? ` · ${timeText(wait)}` : "";
    show(find("b", row), count > 0 ? `${name} ×${count}` : name);
    show(
      find("small", row),
      `${amountText(keeper.getBig(`each_${building}`))}/s${when || " each"}`,
    );
  };
}

function dawnOffer(keeper: Agent): Refresh {
  const button = find<HTMLButtonElement>("#dawn");
  button.onclick = () => {
    keeper.tap("dawn");
    // A plan that was made for the old meadow is of no use.
    keeper.stop();
  };
  return () => {
    const gain = keeper.getNumber("stars_at_dawn") - keeper.getNumber("stars");
    button.disabled = !keeper.canTap("dawn");
    button.style.setProperty("--saved", `${Math.min(1, gain / 10)}`);
    const text = button.disabled
      ? `${gain} of the 10 new stars that it takes. Each adds 10% to all glow.`
      : `Start over with ${gain} more stars. Each adds 10% to all glow.`;
    show(find("small", button), text);
  };
}

export function openShop(keeper: Agent): Refresh {
  const names = Object.keys(BUILDINGS);
  const offers = [
    netOffer(keeper),
    ...Object.entries(BUILDINGS).map(([building, name], i) =>
      buildingOffer(keeper, building, name, names[i - 1]),
    ),
    dawnOffer(keeper),
  ];
  return () => {
    for (const refresh of offers) refresh();
  };
}
