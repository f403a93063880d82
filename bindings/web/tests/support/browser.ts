import { execSync } from "node:child_process";
import { type Browser, chromium } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";

let browser: Browser;

beforeAll(async () => {
  const executablePath = process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim();
  browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
});
afterAll(() => browser.close());

/** A profile of its own. The test fails if one of its pages throws. */
export async function newProfile() {
  const context = await browser.newContext({
    viewport: { width: 1280, height: 800 },
    reducedMotion: "reduce",
  });
  context.setDefaultTimeout(60_000);
  const faults: string[] = [];
  context.on("weberror", (it) => faults.push(it.error().message));
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  return context;
}
