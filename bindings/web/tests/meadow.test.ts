// Plays examples/web_idle in Chromium, built from the packed package.

import { build, type PreviewServer, preview } from "vite";
import { afterAll, beforeAll, expect, inject, test } from "vitest";
import { newProfile } from "./support/browser";
import { root } from "./support/files";

const HOUR = 3600_000;
const NOON = Date.UTC(2030, 0, 1, 12);
let server: PreviewServer;

beforeAll(async () => {
  process.env.NODE_ENV = "production";
  const config = {
    root: inject("outside"),
    configFile: false,
    logLevel: "error",
    preview: { port: 0 },
  } as const;
  await build(config);
  server = await preview(config);
});
afterAll(() => server.close());

async function visit(profile, date: number) {
  await profile.clock.setFixedTime(date);
  const page = await profile.newPage();
  await page.goto(server.resolvedUrls.local[0]);
  return page;
}

const ready = (page) => page.locator("main:not([inert])").waitFor();
const sees = (page, selector: string, text: string | RegExp) =>
  page.locator(selector).filter({ hasText: text }).first().waitFor();
const shoot = (page, name: string) =>
  page.screenshot({ path: root(`build/web-screens/${name}.png`) });

/** A new game with one jar, which gives 1 glow a second. */
async function begin() {
  const profile = await newProfile();
  const page = await visit(profile, NOON);
  await ready(page);
  expect(await page.isDisabled("#offer-jar .buy")).toBe(true);
  for (let i = 0; i < 8; ++i) await page.mouse.click(400, 400);
  await page.click("#offer-jar .buy");
  await sees(page, "#income", "1 a second");
  return { profile, page };
}

test("the player catches, buys, leaves, comes back and starts over", async () => {
  const { profile, page } = await begin();
  await shoot(page, "start");
  await page.goto("about:blank");

  const later = await visit(profile, NOON + 20 * HOUR);
  await sees(
    later,
    "#away",
    "In 12 h 0 min the meadow gathered 43.20 K glow. After that, the fireflies slept.",
  );
  await later.click("#away button");
  await later.selectOption("#amount", "Infinity");
  await later.click("#offer-lantern .buy");
  await sees(later, "#offer-lantern", "Lantern ×24");

  await profile.clock.setFixedTime(NOON + 22 * HOUR);
  await later.click("#away button");
  await later.click("#offer-lantern .upgrade");
  await sees(later, "#offer-lantern", "16/s each");
  await later.click("#dawn");
  await sees(later, "#income", "0 a second · 14 stars");
});

test("autoplay shows its plan, and goes on while the tab is hidden", async () => {
  const { profile, page } = await begin();
  await page.click("#autoplay input");
  await sees(page, "#plan", "Buy: Jar");
  // A hidden tab gets no frames, so the next one finds that time has passed.
  await profile.clock.setFixedTime(NOON + HOUR / 6);
  await sees(page, "#away", /Glow a second: \d+ → .*Buy: Willow/);
  await shoot(page, "away");
  await page.click("#away button");
  await shoot(page, "autoplay");
  await page.setViewportSize({ width: 390, height: 800 });
  await shoot(page, "phone");
  await page.click("#autoplay input");
  await sees(page, "#thinking", "A planner tends");
});

test("a clock that is set back takes nothing away, and pays no hour twice", async () => {
  const { profile, page } = await begin();
  await profile.clock.setFixedTime(NOON + 2 * HOUR);
  await sees(page, "#away", "gathered 7.20 K");
  await page.goto("about:blank");

  const back = await visit(profile, NOON);
  await sees(back, "#glow", /7\.2\d K/);
  expect(await back.isVisible("#away")).toBe(false);
  await profile.clock.setFixedTime(NOON + 3 * HOUR);
  await sees(back, "#away", "gathered 3.60 K");
});

test("a second tab waits for the first, and a damaged save is kept", async () => {
  const { profile, page } = await begin();
  const second = await visit(profile, NOON);
  await sees(second, "#notice", "open in another tab");
  await page.goto("about:blank");
  await sees(second, "#offer-jar", "Jar ×1");

  await second.addInitScript(() => localStorage.setItem("firefly-meadow", "{cut off"));
  await second.reload();
  await sees(second, "#notice", /The save is damaged.*firefly-meadow.1.kept/);
  expect(await second.evaluate(() => localStorage.getItem("firefly-meadow.1.kept"))).toBe(
    "{cut off",
  );
});
