import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { onTestFinished } from "vitest";
import { PROJECT } from "./files";

export const program = (name: string) =>
  join(process.env.GOAP_BIN ?? join(PROJECT, "build/dev/bin"), name);

/** An empty folder, in which programs run as a user runs them. It lasts for one test. */
export class Folder {
  readonly root = mkdtempSync(join(tmpdir(), "goap-studio-"));
  private readonly servers: (() => Promise<void>)[] = [];

  constructor(files: Record<string, string> = {}) {
    for (const [name, text] of Object.entries(files)) this.write(name, text);
    onTestFinished(async () => {
      await this.stop();
      rmSync(this.root, { recursive: true });
    });
  }

  path = (name: string) => join(this.root, name);
  read = (name: string) => readFileSync(this.path(name), "utf8");

  /** In one step, so that a page that is watching never sees half of it. */
  write(name: string, text: string | Buffer): void {
    writeFileSync(this.path("draft"), text);
    renameSync(this.path("draft"), this.path(name));
  }

  run(name: string, ...args: string[]): string {
    return execFileSync(program(name), args, { cwd: this.root, encoding: "utf8", stdio: "pipe" });
  }

  /** Ends the servers. */
  async stop(): Promise<void> {
    for (const end of this.servers.splice(0)) await end();
  }

  /** Starts goap studio, and gives the address that it prints. */
  async serve(...args: string[]): Promise<URL> {
    const server = spawn(program("goap"), ["studio", ...args], {
      cwd: this.root,
      stdio: ["ignore", "pipe", "inherit"],
    });
    const ended = once(server, "exit");
    this.servers.push(async () => {
      server.kill();
      await ended;
    });
    for await (const line of createInterface(server.stdout))
      return new URL(line.replace(/^.* /, ""));
    throw new Error("goap studio printed no address");
  }
}
