// The npm package's size, its start, and its planning beside the native library's.
// usage: scripts/build && scripts/web && node bench/web/bench.mjs

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { brotliCompressSync, gzipSync } from "node:zlib";

const at = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const median = (numbers) => numbers.sort((a, b) => a - b)[numbers.length >> 1];
const output = (program, ...words) =>
  JSON.parse(execFileSync(program, words, { encoding: "utf8" }));
const entry = new URL("../../build/web/node.js", import.meta.url);

function size() {
  for (const file of ["goap.wasm", "library.js"]) {
    const bytes = readFileSync(at(`build/web/${file}`));
    const sizes = [bytes, gzipSync(bytes, { level: 9 }), brotliCompressSync(bytes)];
    const [plain, gzip, brotli] = sizes.map((each) => Math.round(each.length / 1000));
    console.log(`${file}: ${plain} KB, ${gzip} KB with gzip, ${brotli} KB with Brotli`);
  }
}

/** Each in a process of its own, so that nothing has been compiled. */
function start() {
  const program = `
    const begin = performance.now();
    const { Domain, init } = await import(${JSON.stringify(entry)});
    await init();
    const started = performance.now() - begin;
    const text = "{facts: {wood: 0}, actions: {chop: {effects: [wood += 1]}}}";
    new Domain(text).plan({ wants: "wood >= 10" });
    console.log(JSON.stringify([started, performance.now() - begin]));`;
  const runs = Array.from({ length: 11 }, () =>
    output(process.execPath, "--input-type=module", "-e", program),
  );
  const [started, planned] = [0, 1].map((i) => median(runs.map((run) => run[i])).toFixed(0));
  console.log(`start: ${started} ms, and ${planned} ms to a small domain's first plan`);
}

/** Microseconds a plan, with the calls and the conversions of requests and plans. */
function timePlans(domain, requests) {
  const pass = () => {
    for (const request of requests) domain.plan(request);
  };
  const timed = (milliseconds) => {
    const begin = performance.now();
    let passes = 0;
    for (; performance.now() - begin < milliseconds; ++passes) pass();
    return (1000 * (performance.now() - begin)) / (passes * requests.length);
  };
  timed(700);
  return timed(700);
}

async function planning() {
  const { Domain, init } = await import(entry);
  await init();
  const sets = { guard: "best", village: "best", smith: "best", colony: "fast" };
  for (const [set, mode] of Object.entries(sets)) {
    const [file, batch] = ["yaml", "requests.jsonl"].map((end) =>
      at(`tests/data/game/${set}.${end}`),
    );
    const domain = new Domain(readFileSync(file, "utf8"));
    const lines = readFileSync(batch, "utf8").trim().split("\n");
    const requests = lines.map((line) => ({ ...JSON.parse(line), mode }));
    const rounds = Array.from({ length: 3 }, () => {
      const words = ["bench", file, "--batch", batch, "--mode", mode, "--json"];
      const native = output(at("build/release/bin/goap"), ...words).ns_per_plan / 1000;
      return [timePlans(domain, requests), native];
    });
    const [web, native] = [0, 1].map((i) => median(rounds.map((round) => round[i])));
    const ratio = median(rounds.map(([a, b]) => a / b));
    console.log(
      `${set}: ${web.toFixed(1)} µs, native ${native.toFixed(1)} µs, ${ratio.toFixed(1)} times`,
    );
  }
}

size();
start();
await planning();
