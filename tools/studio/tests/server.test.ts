import { appendFileSync, readdirSync, readFileSync, statSync } from "node:fs";
import { type IncomingHttpHeaders, request } from "node:http";
import { expect, test } from "vitest";
import { Folder } from "./support/server";

const FILE = "facts: {gold: 0}\n";

interface Options {
  method?: string;
  headers?: Record<string, string>;
  body?: string;
}

interface Answer {
  status?: number;
  headers: IncomingHttpHeaders;
  body: string;
}

/** With the token, unless the headers say otherwise. */
function send(address: URL, path: string, { method, headers, body }: Options = {}) {
  const all = { "X-Token": address.searchParams.get("token") ?? "", ...headers };
  return new Promise<Answer>((resolve, reject) => {
    const options = { host: address.hostname, port: address.port, path, method, headers: all };
    const sent = request(options, async (response) => {
      let text = "";
      for await (const piece of response) text += piece;
      resolve({ status: response.statusCode, headers: response.headers, body: text });
    });
    sent.on("error", reject).end(body);
  });
}

async function serve(...options: string[]) {
  const folder = new Folder({ "a.yaml": FILE, "other.yaml": "secret" });
  const address = await folder.serve("a.yaml", ...options);
  const version = String((await send(address, "/api/file")).headers["x-version"]);
  const put = (body: string, headers = {}, path = "/api/file") =>
    send(address, path, { method: "PUT", body, headers: { "X-Version": version, ...headers } });
  return { folder, address, put };
}

test.runIf(process.platform === "linux")("listens on loopback only", async () => {
  const { address } = await serve();
  const port = Number(address.port).toString(16).toUpperCase().padStart(4, "0");
  const listening = readFileSync("/proc/net/tcp", "utf8").match(
    new RegExp(`\\w+(?=:${port} 0+:0+ 0A)`, "g"),
  );
  expect(listening).toEqual(["0100007F"]);
});

test("demands the token, which differs from run to run", async () => {
  const { address, folder, put } = await serve();
  const other = (await folder.serve("a.yaml")).searchParams.get("token") ?? "";
  expect(other).toMatch(/^[0-9a-f]{32}$/);
  expect((await send(address, `/${address.search}`)).status).toBe(200);
  expect((await send(address, "/")).status).toBe(403);
  for (const token of ["", other]) {
    const headers = { "X-Token": token };
    expect((await send(address, `/?token=${token}`)).status).toBe(403);
    expect((await send(address, `/api/file${address.search}`, { headers })).status).toBe(403);
    expect((await put("", headers)).status).toBe(403);
  }
  expect(folder.read("a.yaml")).toBe(FILE);
});

test("checks Host and Origin, even with the token", async () => {
  const { address, folder, put } = await serve();
  const foreign = [
    { Host: `site.invalid:${address.port}` },
    { Host: "127.0.0.1:1" },
    { Origin: "http://site.invalid" },
    { Origin: "http://127.0.0.1:1" },
    { Origin: "null" },
  ];
  for (const headers of foreign) expect((await put("", headers)).status).toBe(403);
  expect(folder.read("a.yaml")).toBe(FILE);
  const host = `localhost:${address.port}`;
  expect((await put("", { Host: host, Origin: `http://${host}` })).status).toBe(200);
});

test("touches only the file that it was given", async () => {
  const { address, folder, put } = await serve();
  for (const path of ["/other.yaml", "/api/file/../../other.yaml", "/api/trace"]) {
    expect((await send(address, path)).status).toBe(404);
  }
  expect((await put("new", {}, "/api/file?path=other.yaml")).status).toBe(200);
  expect(readdirSync(folder.root).map(folder.read)).toEqual(["new", "secret"]);
});

test("replaces the file in one step, and not if it has changed", async () => {
  const { folder, put } = await serve();
  const before = statSync(folder.path("a.yaml")).ino;
  const answers = await Promise.all([put("one"), put("two")]);
  expect(answers.map((it) => it.status).sort()).toEqual([200, 409]);
  expect(folder.read("a.yaml")).toBe(answers[0]?.status === 200 ? "one" : "two");
  expect(statSync(folder.path("a.yaml")).ino).not.toBe(before);
});

test("refuses a request that is too large, or that hides its size", async () => {
  const { folder, put } = await serve();
  expect((await put("", { "Content-Length": String(2 ** 30) })).status).toBe(413);
  expect((await put("", { "Transfer-Encoding": "chunked" })).status).toBe(400);
  expect((await put("", { "Content-Encoding": "gzip" })).status).toBe(400);
  expect((await put("#".repeat(2 ** 23 + 1))).body).toMatch(/larger than the limit of 8 MiB/);
  expect(folder.read("a.yaml")).toBe(FILE);
});

test("says what is wrong with its command line", async () => {
  const { address, folder } = await serve();
  expect(() => folder.run("goap", "studio", "a.yaml", "--port", address.port)).toThrow(
    /cannot listen/,
  );
  expect(() => folder.run("goap", "studio", "a.yaml", "--port", "70000")).toThrow(/is no port/);
  expect(() => folder.run("goap", "studio", ".")).toThrow(/cannot read the file/);
  expect(() => folder.run("goap", "studio", "a.yaml", "--nodes", "no.yaml")).toThrow(/no.yaml/);
});

test("starts again at once on the port that it has just used", async () => {
  const { address, folder } = await serve();
  await folder.stop();
  const again = await folder.serve("a.yaml", "--port", address.port);
  expect((await send(again, "/api/file")).body).toBe(FILE);
});

test("hands a trace out by whole lines, and afresh once it is replaced", async () => {
  const { address, folder } = await serve("--trace", "a.trace");
  let cursor = "";
  const next = async () => {
    const { headers, body } = await send(address, "/api/trace", {
      headers: { "X-Cursor": cursor },
    });
    cursor = String(headers["x-cursor"] ?? "");
    return [body, "x-first" in headers];
  };
  expect(await next()).toEqual(["", true]);
  folder.write("a.trace", "one\ntw");
  expect(await next()).toEqual(["one\n", true]);
  appendFileSync(folder.path("a.trace"), "o\n");
  expect(await next()).toEqual(["two\n", false]);
  expect(await next()).toEqual(["", false]);
  folder.write("a.trace", "another and longer\n");
  expect(await next()).toEqual(["another and longer\n", true]);
});
