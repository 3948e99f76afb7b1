// The npm package, from its tarball: in Node, under tsc and in Chromium.

import assert from "node:assert/strict";
import { cp, readFile, readdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import { browse } from "./browser.js";
import { CASES } from "./figures.js";
import { checkout, cutcard, install, output } from "./installed.js";

const folder = await install();
after(() => rm(folder, { recursive: true }));
const installed = join(folder, "node_modules/cutcard");
const ours = await import(pathToFileURL(join(installed, "index.js")).href);

/** @type {unknown[]} */
const expected = [];
for (const { command, theirs = (/** @type {unknown} */ all) => all } of CASES) {
  expected.push(theirs(JSON.parse(await cutcard(...command.split(" "), "--json"))));
}

const ENDLESS = { length: { rounds: 1e14 } };
const SHORT = { length: { rounds: 1000 } };

/** The manual's and the README's blocks of code. @param {string} language */
async function examples(language) {
  const pages = [join(checkout, "docs/javascript.md"), join(installed, "README.md")];
  const text = (await Promise.all(pages.map((page) => readFile(page, "utf8")))).join("");
  const blocks = [...text.matchAll(new RegExp("^```" + language + "\n(.*?)^```", "gms"))];
  assert.notEqual(blocks.length, 0);
  return blocks.map(([, code]) => code);
}

test("the tarball has cutcard's version and licences, and no path of the builder's", async () => {
  const { version } = JSON.parse(await readFile(join(installed, "package.json"), "utf8"));
  assert.equal(await cutcard("--version"), `cutcard ${version}\n`);
  const licences = (await readdir(installed)).filter((name) => name.startsWith("LICENSE"));
  assert.deepEqual(licences, ["LICENSE-APACHE", "LICENSE-MIT"]);
  const module = await readFile(join(installed, "pool/cutcard_bg.wasm"));
  for (const path of [`${checkout}/`, "/.cargo/", "/.rustup/"])
    assert(!module.includes(path), path);
});

for (const [place, { name, question, command, ours: part }] of CASES.entries()) {
  test(`${name} gives the figures of cutcard ${command}`, async () => {
    for (const workers of [3, 1]) {
      assert.deepEqual(part(await ours[name](question, { workers })), expected[place]);
    }
  });
}

test("a game that is saved and restored at every step goes on as its twin does", async () => {
  let game = new ours.Game({ seed: 3 });
  const twin = new ours.Game({ seed: 3 });
  /** @param {string} method @param {unknown[]} values */
  const both = (method, ...values) => {
    game = ours.Game.restore(game.save());
    const events = game[method](...values);
    assert.deepEqual(events, twin[method](...values));
    return events;
  };
  both("sit", 2, 10_000);
  let net = 0;
  for (let round = 0; round < 100; round++) {
    const events = [...both("bet", 2, 10), ...both("deal")];
    for (let legal; (legal = game.legal(2)).length > 0;) {
      assert.deepEqual(game.view().prompts[0].legal, legal);
      events.push(...both("act", 2, legal[round % legal.length]));
    }
    for (const { type, paid, stake } of events) if (type === "settled") net += paid - stake;
  }
  assert.notEqual(net, 0);
  assert.deepEqual(both("leave", 2), [{ type: "left", seat: 2, chips: (10_000 + net).toFixed(2) }]);
  assert.notEqual(new ours.Game().save(), new ours.Game().save());
});

test("bad input is refused with a code and its cause", async () => {
  const game = new ours.Game();
  game.sit(1, 100);
  const saved = game.save();
  /** @type {[call: () => unknown, code: string, message: RegExp][]} */
  const refusals = [
    [() => new ours.Game({ rules: { dekcs: 2 } }), "invalid_rules", /dekcs/],
    [() => new ours.Game({ seed: -1 }), "invalid_request", /^seed: /],
    [() => ours.Game.restore("{}"), "invalid_request", /not a saved game/],
    [() => ours.Game.restore(JSON.parse(saved)), "invalid_request", /text/],
    [() => game.sit(1, 100), "seat_taken", /seat 1/],
    [() => game.sit(8, 100), "invalid_request", /seats are 1 to 7/],
    [() => game.bet(1, 5), "invalid_bet", /from 10.00 to 500.00/],
    [() => game.bet(1, 200), "insufficient_chips", /100.00/],
    [() => game.bet(1, NaN), "invalid_request", /NaN/],
    [() => game.act(1, "fold"), "invalid_request", /fold/],
    [() => game.act(1, "hit"), "illegal_action", /turn/],
    [() => ours.edge({ decks: 2 }), "invalid_request", /decks/],
    [() => ours.edge("european"), "invalid_request", /an object/],
    [() => ours.hand({ cards: "T X", upcard: "6" }), "invalid_request", /X/],
    [() => ours.grade({ chart: "nothing" }), "invalid_chart", /chart/],
    [() => ours.simulate({ length: { rounds: Infinity } }), "invalid_request", /rounds.*Infinity/],
    [() => ours.simulate({ length: { rounds: 0 } }), "cannot_simulate", /rounds/],
    [() => ours.simulate({ table: { player: { file: "count = 3" } } }), "invalid_player", /line 1/],
    [() => ours.simulate(SHORT, { workers: 0 }), "invalid_request", /workers/],
    [() => ours.indices({}), "cannot_simulate", /no count/],
  ];
  for (const [call, code, message] of refusals) {
    await assert.rejects(async () => call(), { name: "Error", code, message }, String(call));
  }
  assert.equal(game.save(), saved);
});

test("a job shows its answer so far, and can be stopped while it runs or waits", async () => {
  const [running, waiting] = [new AbortController(), new AbortController()];
  const rounds = new Set();
  /** @param {number} progress @param {{ report: { rounds: number } }} [soFar] */
  const onProgress = (progress, soFar) => {
    assert(progress >= 0 && progress < 0.01);
    if (soFar && progress > 0 && rounds.add(soFar.report.rounds).size === 3) waiting.abort("first");
  };
  const first = ours.simulate(ENDLESS, { signal: running.signal, onProgress });
  const second = ours.simulate(ENDLESS, { signal: waiting.signal });
  const third = ours.simulate(SHORT);
  await assert.rejects(Promise.race([first, second]), (reason) => reason === "first");
  running.abort();
  await assert.rejects(first, { name: "AbortError" });
  assert.equal((await third).report.engine, "fast (WebAssembly SIMD)");
  await assert.rejects(ours.simulate(SHORT, { signal: running.signal }), { name: "AbortError" });
});

test("an error in a callback ends its job", async () => {
  const fail = () => assert.fail("from the callback");
  for (const options of [{ onStart: fail }, { onProgress: fail }]) {
    await assert.rejects(ours.simulate(ENDLESS, options), /from the callback/);
  }
});

test("a worker that traps, dies or cannot start gives an error, and Node exits", async () => {
  const faults = ["throw new WebAssembly.RuntimeError('unreachable')", "process.exit()", "-"];
  for (const fault of faults) {
    const broken = join(folder, "broken");
    await cp(installed, broken, { recursive: true });
    const glue = await readFile(join(broken, "pool/cutcard.js"), "utf8");
    const faulty = glue.replace(/export function errand\(.*\{/, `$& ${fault};`);
    await writeFile(join(broken, "pool/cutcard.js"), faulty);
    const script = `import { simulate } from "./broken/simulator.js";
      await simulate().catch((error) => console.log(error.code));`;
    const printed = await output(folder, "node", "--input-type=module", "-e", script);
    assert.equal(printed, "internal\n", fault);
  }
});

test("the examples print what they say, end by themselves, and pass tsc", async () => {
  const files = ["mistakes.ts"];
  await cp(join(import.meta.dirname, files[0]), join(folder, files[0]));
  for (const [number, code] of (await examples("js")).entries()) {
    const file = `example-${number}.js`;
    files.push(file);
    await writeFile(join(folder, file), code);
    const printed = (await output(folder, "node", file)).split("\n");
    for (const [, line] of code.matchAll(/console\.log.*; \/\/ (.*)/g)) {
      assert(printed.includes(line), `${line} is not in ${printed}`);
    }
  }
  const tsc = join(checkout, "node_modules/.bin/tsc");
  const flags = "--noEmit --strict --allowJs --checkJs --target es2022 --module nodenext";
  await output(folder, tsc, ...flags.split(" "), ...files);
});

test("Chromium runs the manual's page, and gives the same figures", async (context) => {
  const page = await browse(folder, context);
  await writeFile(join(folder, "empty.html"), "");
  await page.goto("empty.html");
  const url = "./node_modules/cutcard/index.js";
  const early = await page.evaluate(async (url) => {
    const { edge, load } = await import(url);
    const calls = [async () => edge(), () => load("missing.wasm")];
    return Promise.all(calls.map((call) => call().catch((/** @type {any} */ error) => error.code)));
  }, url);
  assert.deepEqual(early, ["not_loaded", "unavailable"]);

  await writeFile(join(folder, "index.html"), (await examples("html"))[0]);
  await page.goto("index.html");
  await page.getByText("The house edge is 0.33%").waitFor();
  for (const [place, { name, question, ours: part }] of CASES.entries()) {
    const answer = await page.evaluate(
      async ({ url, name, question }) => (await import(url))[name](question),
      { url, name, question },
    );
    assert.deepEqual(part(answer), expected[place]);
  }
});
