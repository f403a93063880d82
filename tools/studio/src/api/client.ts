import type { Domain, Plan, Question, Report, Session } from "./types";

const CONFLICT = 409;

async function send(path: string, init: RequestInit = {}): Promise<Response> {
  const token = new URLSearchParams(location.search).get("token") ?? "";
  const headers = { ...init.headers, "X-Token": token };
  const response = await fetch(`/api/${path}`, { ...init, headers }).catch(() => {
    throw new Error("goap studio does not answer; it may have been stopped");
  });
  if (response.ok || response.status === CONFLICT) return response;
  throw new Error((await response.text()) || response.statusText);
}

const post = (path: string, body: string) => send(path, { method: "POST", body });

export const session = async (): Promise<Session> => (await send("session")).json();
export const check = async (text: string): Promise<Report> => (await post("check", text)).json();
export const describe = async (text: string): Promise<Domain> =>
  (await post("domain", text)).json();

export async function plan(text: string, question: Question): Promise<Plan> {
  return (await post("plan", `${JSON.stringify(question)}\n${text}`)).json();
}

/** The trace of a tree or a machine, or of the goals if `root` is empty. */
export async function run(text: string, root: string, time: string): Promise<string> {
  return (await post(`run?${new URLSearchParams({ root, for: time })}`, text)).text();
}

export interface Contents {
  text: string;
  version: string;
}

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
    first: response.headers.has("X-First"),
    cursor: response.headers.get("X-Cursor") ?? "",
  };
}
