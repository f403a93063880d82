import { BigNumber } from "goap-wasm";
import { BUILDINGS } from "./game";

export function find<T extends Element = HTMLElement>(
  selector: string,
  within: ParentNode = document,
): T {
  return within.querySelector(selector) as T;
}

export function show(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

export function showList(list: Element, lines: string[]): void {
  while (list.children.length > lines.length) list.lastElementChild?.remove();
  for (const [i, line] of lines.entries())
    show(list.children[i] ?? list.appendChild(document.createElement("li")), line);
}

export const notify = (text: string): void => show(find("#notice"), text);

export function amountText(amount: BigNumber | number): string {
  const big = BigNumber.from(amount);
  return big.toShortScale(big.compare(1000) < 0 ? 0 : 2);
}

export function timeText(seconds: number): string {
  const whole = Math.ceil(seconds);
  if (whole < 60) return `${whole} s`;
  if (whole < 3600) return `${Math.floor(whole / 60)} min ${whole % 60} s`;
  return `${Math.floor(whole / 3600)} h ${Math.floor((whole % 3600) / 60)} min`;
}

export function actionText(action: string, times: number | bigint): string {
  const [verb, building] = action.split("_") as [string, keyof typeof BUILDINGS];
  const texts: Record<string, string> = {
    catch: "Catch fireflies",
    weave: "Weave a finer net",
    buy: `Buy: ${BUILDINGS[building]}`,
    upgrade: `Brighten: ${BUILDINGS[building]}`,
  };
  return `${texts[verb]}${times > 1 ? ` ×${times}` : ""}`;
}
