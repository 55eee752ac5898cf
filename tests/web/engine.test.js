// The static site's engine, in $NIMBER_SITE, against the server of the program in $NIMBER_BUILD.
import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, readFileSync, readdirSync, statSync } from "node:fs";
import { after, before, test } from "node:test";
import { gzipSync } from "node:zlib";
import { startServer } from "./hosts.js";
import { openEngine } from "./site.js";

const inTests = (path) => new URL(`../${path}`, import.meta.url);
const example = (name) => readFileSync(inTests(`../examples/${name}.game`), "utf8");
const NIM = { position: "nim 3 4 5" };

let engine, server;

before(async () => {
  process.env.NIMBER_COMPILER = "";
  server = await startServer("--threads", "1", "--memory-limit", "1G");
  engine = await openEngine(process.env.NIMBER_SITE);
});

after(async () => {
  await server?.stop();
  await engine?.close();
});

/** Gives the status of the answer that both gave. */
async function compare(route, body) {
  const served = async () => {
    const headers = { "Content-Type": "application/json" };
    const response = await fetch(server.url + route, { method: "POST", headers, body: JSON.stringify(body) });
    return { status: response.status, text: await response.text() };
  };
  const [expected, got] = await Promise.all([served(), engine.send(route, body)]);
  const request = `${route} ${JSON.stringify(body).slice(0, 200)}`;
  assert.equal(got.status, expected.status, `${request}: ${got.text.slice(0, 200)}`);
  // How far the work came depends on its speed.
  if (!expected.text.includes("past the time limit"))
    assert.deepEqual(
      { request, answer: JSON.parse(got.text) },
      { request, answer: JSON.parse(expected.text) },
    );
  return got.status;
}

async function compareAnswers(requests) {
  for (const [route, body] of requests) assert.equal(await compare(route, body), 200, JSON.stringify(body));
}

function releasedCases(name) {
  const lines = readFileSync(inTests(`released/cases/${name}.jsonl`), "utf8");
  return lines.trim().split("\n").map(JSON.parse);
}

/** A `solve` or `table` command, as a request. */
function requestFor(line) {
  const [command, ...words] = line.match(/'[^']*'|\S+/g).map((word) => word.replace(/^'(.*)'$/, "$1"));
  const body = { set: {} };
  const plain = [];
  while (words.length > 0) {
    const word = words.shift();
    const key = word.slice(2).replace("-", "_");
    if (word.endsWith(".game") && existsSync(inTests(`released/games/${word}`))) {
      body.rules = readFileSync(inTests(`released/games/${word}`), "utf8");
      plain.push("rules");
    } else if (!word.startsWith("--")) plain.push(word);
    else if (["misere", "explain", "conjecture", "losing", "summary"].includes(key)) body[key] = true;
    else if (key === "set") Object.assign(body.set, Object.fromEntries([words.shift().split("=")]));
    else if (key === "format") words.shift();
    else if (key !== "json") body[key] = words.shift();
  }
  if (body.moves) plain.unshift("rules");
  if (command === "solve") return ["api/solve", { ...body, position: plain.join(" ") }];
  return ["api/table", { ...body, to: plain.pop(), game: plain.join(" ") }];
}

test("answers the released requests", async () => {
  for (const { post, body, headers, pad } of releasedCases("http")) {
    // What a law was checked on depends on the machine.
    if (!headers && !pad && !["/api/pattern", "/api/export"].includes(post))
      await compare(post.slice(1), body);
  }
});

test("answers the released commands", async () => {
  const commands = ["solve", "table", "rules"].flatMap(releasedCases);
  let answered = 0;
  for (const { run } of commands) answered += (await compare(...requestFor(run))) === 200;
  assert.ok(answered > 0.9 * commands.length, `only ${answered} became valid requests`);
});

test("has the same vector kernels and searches", () =>
  compareAnswers([
    ...["0.6", "grundy", "0.16", "0.454", "0.104", "subtraction:squares"].map((game) => [
      "api/table",
      { game, to: 100000, summary: true },
    ]),
    ["api/table", { game: "0.007", to: 20000 }],
    ...["cram 5x5", "chomp 7x9", "domineering 4x4"].map((position) => ["api/solve", { position }]),
    ["api/solve", { position: "domineering 6x6", winner_only: true }],
    ["api/solve", { position: "rules ++++++++-+++++++++++", rules: example("plus") }],
    ["api/judge", { problem: "poj-1067", input: "2 1\n8 4\n4 7\n618033988 999999999\n".repeat(100) }],
  ]));

test("is exact past 32 and 64 bits", () =>
  compareAnswers([
    ...["2^31", "2^32", "2^53", "2^62", "2^63", "2^64", "7^100", "7^3000", "7^200000"].flatMap((n) =>
      [`nim ${n} ${n}-1 5`, `wythoff ${n} ${n}+9`, `kayles ${n} + bash:3^20 ${n}+1`].map((position) => [
        "api/solve",
        { position, max_moves: 2 },
      ]),
    ),
    ["api/count", { game: "kayles", to: "1e9", heaps: 100 }],
    ["api/count", { game: "wythoff", to: "1e18", where: "a <= b", sum: "a + b" }],
    ["api/solve", { position: "rules 3", moves: "n - 1 gain 2 ** 61 + n" }],
  ]));

test("proves, and has partizan and misère theory", () =>
  compareAnswers([
    ["api/pattern", { game: "0.07" }],
    ["api/pattern", { game: "0.123", misere: true }],
    ["api/solve", { position: "rules 1e18 2e18 5", rules: example("nim3") }],
    ["api/certificate", { game: "rules", rules: example("nim3"), try_value: "a xor b xor c" }],
    ["api/solve", { position: "kayles 1e30 1e30 25", misere: true, max_moves: 1 }],
    ["api/solve", { position: "toads t.tff + nim 1 - clobber xxo", explain: true }],
    ["api/table", { game: "rules", rules: example("cutcake"), from: 1, to: 8 }],
    ["api/thermograph", { position: "domineering 3x4" }],
    ["api/export", { rules: example("bachet") + "\ninput x in 1..10**9\nstart x\noutput 1 if win else 2" }],
  ]));

test("serves the page's own routes, in both languages", () =>
  compareAnswers(
    ["en", "zh"].flatMap((lang) => [
      ["page/games", { lang }],
      ["page/answer", { lang, position: "wythoff 12 21" }],
      ["page/match", { lang, position: "cram 3x4" }],
      ["page/plot", { lang, game: "grundy", to: 500 }],
    ]),
  ));

test("refuses what is past a limit", async () => {
  for (const [route, body] of [
    ["api/solve", { position: "subtraction:squares 2^32+5" }],
    ["api/solve", { position: "subtraction:squares 2^32+5", memory_limit: "64G" }],
    ["api/solve", { position: "rules 3", moves: "n - 1 gain 2 ** 63" }],
    ["api/solve", { position: "^[5000]" }],
    ["api/table", { game: "nim", to: "1e8" }],
  ])
    assert.notEqual(await compare(route, body), 200);
});

test("goes deep, or dies and starts afresh", async () => {
  const nested = (levels) => ({ position: "{0|".repeat(levels) + "-1" + "}".repeat(levels) });
  await compareAnswers([
    ["api/solve", nested(100)],
    ["api/solve", { position: "rules 100000", moves: "n - k for k in 1..1+popcount(n)%2" }],
  ]);
  const { status, text } = await engine.send("api/solve", { position: "(".repeat(100000) });
  assert.ok([422, 500].includes(status) && JSON.parse(text).error);
  await compareAnswers([["api/solve", NIM]]);
});

test("a slow request holds up no other, and can be aborted", async () => {
  const events = await engine.page.evaluate(async (quick) => {
    const events = [];
    const ask = (name, body, signal) =>
      globalThis.transport.send("page/answer", JSON.stringify(body), signal).then(
        ({ status }) => events.push(`${name} ${status}`),
        (error) => events.push(`${name} ${error.name}`),
      );
    const stop = new AbortController();
    const slow = ask("slow", { position: "0.007 1e7", time_limit: 1000 }, stop.signal);
    await ask("quick", quick);
    await ask("late", quick, AbortSignal.abort());
    stop.abort();
    await slow;
    await ask("last", quick);
    return events;
  }, NIM);
  assert.deepEqual(events, ["quick 200", "late AbortError", "slow AbortError", "last 200"]);
});

test("stays under 3 MB when compressed", () => {
  const paths = readdirSync(process.env.NIMBER_SITE, { recursive: true }).map(
    (name) => `${process.env.NIMBER_SITE}/${name}`,
  );
  const sizes = paths
    .filter((path) => statSync(path).isFile())
    .map((path) => gzipSync(readFileSync(path)).length);
  const bytes = sizes.reduce((sum, size) => sum + size);
  assert.ok(bytes > 1e6 && bytes < 3e6, `${bytes} bytes`);
});

test("ends a worker whose memory has grown", async () => {
  await engine.reload();
  const started = engine.page.waitForEvent("worker");
  await engine.send("api/solve", NIM);
  const ended = once(await started, "close");
  await engine.send("api/table", { game: "nim", to: "1e8" });
  await ended;
});

test("rejects while a file is missing", async () => {
  for (const name of ["engine.wasm", "engine.js", "worker.js"]) {
    await engine.reload();
    engine.missing.add(name);
    await assert.rejects(engine.send("api/solve", NIM));
    engine.missing.clear();
    await compareAnswers([["api/solve", NIM]]);
  }
});
