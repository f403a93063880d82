import { parseJson } from "./json";
import type { Check, Domain, Plan, Play, PlayQuestion, Question, Session } from "./types";

const FORBIDDEN = 403;
const CONFLICT = 409;

/** The server has stopped, or has been started again and has another token. */
export class Offline extends Error {
  constructor() {
    super("goap studio does not answer; it may have been stopped");
  }
}

const tokenOf = (address: string) => new URL(address).searchParams.get("token") ?? "";

async function send(path: string, init: RequestInit = {}): Promise<Response> {
  const headers = { "X-Token": tokenOf(location.href), ...init.headers };
  const response = await fetch(`/api/${path}`, { ...init, headers }).catch(() => undefined);
  if (!response || response.status === FORBIDDEN) throw new Offline();
  if (response.ok || response.status === CONFLICT) return response;
  throw new Error((await response.text()) || response.statusText);
}

/** Goes on with the server that has printed the address, if it serves a file of that name. */
export async function reconnect(address: string, name: string): Promise<void> {
  if (!address.includes(`:${location.port}/?token=`) || !URL.canParse(address)) {
    throw new Error(
      `That is no address of a studio that was started with --port ${location.port}.`,
    );
  }
  const token = tokenOf(address);
  const found: Session = await (await send("session", { headers: { "X-Token": token } })).json();
  if (found.name !== name) throw new Error(`That studio has opened ${found.name}, not ${name}.`);
  history.replaceState(null, "", `/?${new URLSearchParams({ token })}`);
}

const post = (path: string, body: string) => send(path, { method: "POST", body });

export const session = async (): Promise<Session> => (await send("session")).json();
export const check = async (text: string): Promise<Check> => (await post("check", text)).json();
export const describe = async (text: string): Promise<Domain> =>
  (await post("domain", text)).json();

const PAGE = Math.random();

/** The server gives up on a question once the next on its topic comes. Its answer is then worthless. */
async function askAbout(topic: string, path: string, body: string): Promise<unknown> {
  const response = await send(path, {
    method: "POST",
    body,
    headers: { "X-Topic": `${topic} ${PAGE}` },
  });
  return parseJson(await response.text());
}

export async function plan(text: string, question: Question): Promise<Plan> {
  return (await askAbout("plan", "plan", `${JSON.stringify(question)}\n${text}`)) as Plan;
}

/** Null if a later question has ended it. */
export async function play(text: string, question: PlayQuestion): Promise<Play | null> {
  const query = new URLSearchParams({ for: question.time, seed: `${question.seed}` });
  for (const setting of question.constants) query.append("const", setting.join("="));
  if (question.draft) query.set("draft", "true");
  return (await askAbout("balance", `balance?${query}`, text)) as Play | null;
}

/** The trace of a tree or a machine, or of the goals if `root` is empty. */
export async function run(text: string, root: string, time: string): Promise<string> {
  return (await post(`run?${new URLSearchParams({ root, for: time })}`, text)).text();
}

export interface Contents {
  text: string;
  version: string;
}

export const isMissing = ({ version }: Contents): boolean => version === "none";

/** The file on disk, unless it is still of the version `known`. */
export async function read(known = ""): Promise<Contents | undefined> {
  const response = await send("file", { headers: { "X-Version": known } });
  const version = response.headers.get("X-Version") ?? "";
  const bytes = await response.arrayBuffer();
  if (version === known) return undefined;
  try {
    const text = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
    if (!text.includes("\0")) return { text, version };
  } catch {
    // The message below says more.
  }
  throw new Error("the studio edits only UTF-8 files; save this one as UTF-8");
}

/** The new version, or nothing if the file on disk is no longer of the version `seen`. */
export async function write(text: string, seen: string): Promise<string | undefined> {
  const response = await send("file", {
    method: "PUT",
    body: text,
    headers: { "X-Version": seen },
  });
  return response.headers.get("X-Version") ?? undefined;
}

export async function traceAfter(cursor: string) {
  const response = await send("trace", { headers: { "X-Cursor": cursor } });
  return {
    lines: await response.text(),
    end: response.headers.get("X-End") as "nothing" | "more" | "half" | "missing",
    first: response.headers.has("X-First"),
    cursor: response.headers.get("X-Cursor") ?? "",
  };
}
