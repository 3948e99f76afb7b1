// Times the simulator in WebAssembly beside `freebj`, which it takes from the PATH or from FREEBJ.
//
//   scripts/npm target/npm && node js/bench.js target/npm
//
// A line is a whole job, as a program meets it, after one to warm up. The games and the players are
// those of `cargo bench -p cutcard-sim --bench speed`.

import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";

const FREEBJ_ROUNDS = 10_000_000;
const FREEBJ_GAME =
  "-j1 -d6 --ahc --s17 --das --db-any2 --max-splits 4 --no-playAA --no-surr -p 75%";
const SEATS = 200_000_000;

const { simulate } = await import(pathToFileURL(resolve(process.argv[2], "index.js")).href);

/** @param {string} name */
const data = (name) => readFileSync(new URL(`../tests/data/${name}`, import.meta.url), "utf8");
const chart = data("charts/shoe-s17.csv");
const [flat, hiLo] = [{ chart }, { chart, file: data("players/hi-lo.toml") }];
const builtIn = { file: { count: "hi-lo", deviations: ["generated"], bets: "hi-lo" } };
const rules = { surrender: "none", split: "value" };
const LINES = {
  flat: { rules, others: [], player: flat },
  "Hi-Lo": { rules, others: [], player: hiLo },
  "Hi-Lo behind three": { rules, others: [flat, flat, flat], player: hiLo },
  "Spanish 21, flat": { rules: "spanish-21", others: [], player: {} },
  "Spanish 21, Hi-Lo": { rules: "spanish-21", others: [], player: builtIn },
  "Free Bet, Hi-Lo": { rules: "free-bet", others: [], player: builtIn },
};

/** Nanoseconds a round, if `freebj` is there. */
function timeFreebj() {
  const words = ["-n", String(FREEBJ_ROUNDS), ...FREEBJ_GAME.split(" ")];
  const began = performance.now();
  const { status } = spawnSync(process.env.FREEBJ ?? "freebj", words);
  return status === 0 ? ((performance.now() - began) * 1e6) / FREEBJ_ROUNDS : NaN;
}

/**
 * Nanoseconds for each seat played: by the clock, and of the processor's time in all threads.
 * @param {{ others: object[] }} table @param {number} seats @param {number} workers
 */
async function time(table, seats, workers) {
  const length = { rounds: seats / (table.others.length + 1), seed: 1 };
  const [began, used] = [performance.now(), process.cpuUsage()];
  await simulate({ table, length }, { workers });
  const { user, system } = process.cpuUsage(used);
  return [((performance.now() - began) * 1e6) / seats, ((user + system) * 1e3) / seats];
}

/** @param {string} name @param {(number | string)[]} cells */
function print(name, ...cells) {
  const shown = cells.map((cell) => (typeof cell === "number" ? cell.toFixed(1) : cell));
  console.log(name.padEnd(32) + shown.map((cell) => cell.padStart(14)).join(""));
}

const peer = timeFreebj();
if (Number.isNaN(peer)) console.log("no ratios: cargo install freebj --version 1.2.2\n");
print("", "ns a seat", "of processor", "× freebj");
print("freebj", peer);
for (const workers of new Set([1, availableParallelism()])) {
  for (const [name, table] of Object.entries(LINES)) {
    await time(table, SEATS / 10, workers);
    const [clock, processor] = await time(table, SEATS * workers, workers);
    print(`${name}, ${workers} at work`, clock, processor, peer / clock);
  }
}
