import { execSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { type Browser, chromium, type Locator, type Page } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { Folder } from "./server";

const PATIENCE = 60_000;

let browser: Browser;

beforeAll(async () => {
  const executablePath = process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim();
  browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
});
afterAll(() => browser.close());

export async function centerOf(target: Locator): Promise<[number, number]> {
  // This also waits until it stands still, and can be reached.
  await target.hover();
  const { x = 0, y = 0, width = 0, height = 0 } = (await target.boundingBox()) ?? {};
  return [x + width / 2, y + height / 2];
}

/** What a user does in the studio. Every wait is for a condition. */
export class Studio {
  private constructor(readonly page: Page) {}

  /** The test fails if the page throws, breaks its policy, or asks anything of another host. */
  static async open(address: URL): Promise<Studio> {
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
    page.setDefaultTimeout(PATIENCE);
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (it) => /Content Security/.test(it.text()) && faults.push(it.text()));
    page.on(
      "request",
      (it) => new URL(it.url()).origin !== address.origin && faults.push(it.url()),
    );
    onTestFinished(async ({ task }) => {
      if (task.result?.state === "fail")
        await page.screenshot({ path: `../../build/studio-failures/${task.id}.png` });
      await page.close();
      expect(faults).toEqual([]);
    });
    await page.goto(address.href);
    return new Studio(page);
  }

  button = (name: string) => this.page.getByRole("button", { name, exact: true });
  field = (name: string) =>
    this.page
      .getByLabel(name, { exact: true })
      .and(this.page.locator("input, select, textarea, output"));
  panel = (name: string) => this.page.getByRole("region", { name, exact: true });
  box = (id: string) => this.page.locator(`.react-flow__node[data-id="${id}"]`);

  /** Leaves a picture in build/studio-screens, for a person to look at. */
  shoot = (name: string) =>
    this.page.screenshot({ path: `../../build/studio-screens/${name}.png` });

  /** Waits until the text is there. */
  async sees(text: string | RegExp, within: Locator = this.page.locator("body")): Promise<void> {
    await within.filter({ hasText: text }).first().waitFor();
  }

  async type(name: string, text: string): Promise<void> {
    await this.field(name).fill(text);
    await this.field(name).blur();
  }

  async drag(from: [number, number], to: [number, number]): Promise<void> {
    await this.page.mouse.move(...from);
    await this.page.mouse.down();
    await this.page.mouse.move(...to, { steps: 4 });
    await this.page.mouse.up();
  }

  /** Draws an edge to another box, or to a point of the canvas. */
  async connect(from: string, to: string | [number, number]): Promise<void> {
    const port = await centerOf(this.box(from).locator(".source"));
    await this.drag(port, typeof to === "string" ? await centerOf(this.box(to)) : to);
  }

  async pick(name: string): Promise<void> {
    await this.field("Search nodes").fill(name);
    await this.page.getByRole("dialog").getByRole("button", { name, exact: true }).click();
  }

  async add(name: string, at: [number, number]): Promise<void> {
    await this.page.mouse.click(...at, { button: "right" });
    await this.pick(name);
  }

  /** Waits until the library has checked the present text, and gives its summary. */
  problems = () => this.page.locator('.problem-bar[aria-busy="false"] summary').innerText();

  /** The text of the file that the button downloads. */
  async download(button: string): Promise<string> {
    const started = this.page.waitForEvent("download");
    await this.button(button).click();
    return readFileSync(await (await started).path(), "utf8");
  }

  async save(): Promise<void> {
    await this.button("Save").click();
    await this.button("Saved").waitFor();
  }
}

/** Opens a.yaml with that text, or without the file. */
export async function open(text: string | undefined, ...options: string[]) {
  const folder = new Folder(text === undefined ? {} : { "a.yaml": text });
  return { folder, studio: await Studio.open(await folder.serve("a.yaml", ...options)) };
}
