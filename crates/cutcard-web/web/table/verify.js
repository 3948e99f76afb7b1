// Checks a finished shoe against what this browser saw of it.

import { api } from "../lib/api.js";
import { cardName } from "../lib/cards.js";
import { RebuiltShoe, commitmentTo } from "./shuffle.js";

/** @import { PublicEvent } from "../felt/playback.js" */
/** @import { SeenShoe } from "./witness.js" */
/** @typedef {{passed: boolean | null, text: string}} Check null where there was nothing to check */
/** @typedef {{checks: Check[], cards: string[], seed?: string}} Verdict */

const STEP_BACK = 500;

/**
 * @param {string} table
 * @param {number} shoe
 * @param {SeenShoe} seen
 * @returns {Promise<Verdict>}
 */
export async function verify(table, shoe, seen) {
  const events = await eventsOf(table, shoe, seen.seq);
  const [shuffled, retired] = [events[0], events.at(-1)];
  if (shuffled?.type !== "shoe_shuffled" || retired?.type !== "shoe_retired" || !seen.shape) {
    return {
      checks: [{ passed: false, text: "The house's record lacks this shoe's seed." }],
      cards: [],
    };
  }
  const { seed } = retired;
  const seeds = shuffled.seeds.map((given) => given.seed);
  const { check, cards } = checkCards(
    new RebuiltShoe({ seed, table, shoe, seeds }, seen.shape),
    events,
  );
  const checks = [
    checkCommitment(seed, seen),
    checkSeed(shuffled.seeds, seen),
    check,
    checkRecord(events, seen),
  ];
  return { checks, cards, seed };
}

/**
 * The table's events from a shoe's shuffle to its retirement, found from one near them.
 * @param {string} table
 * @param {number} shoe
 * @param {number} near
 */
async function eventsOf(table, shoe, near) {
  /** @param {PublicEvent[]} events @param {string} type */
  const find = (events, type) =>
    events.findIndex((e) => e.type === type && "shoe" in e && e.shoe === shoe);
  for (let from = near, step = STEP_BACK; ; from = Math.max(from - step, 0), step *= 2) {
    /** @type {PublicEvent[]} */
    const events = [];
    while (find(events, "shoe_retired") < 0) {
      const page = await api.get(`/tables/${table}/events?after=${events.at(-1)?.seq ?? from}`);
      if (page.events.length === 0) return [];
      events.push(...page.events);
    }
    const start = find(events, "shoe_shuffled");
    if (start >= 0) return events.slice(start, find(events, "shoe_retired") + 1);
    if (from === 0) return [];
  }
}

/** @param {string} seed @param {SeenShoe} seen @returns {Check} */
function checkCommitment(seed, { commitment, early }) {
  const passed = commitmentTo(seed) === commitment;
  const when = early ? "before the shuffle" : "when you arrived, part-way through the shoe";
  return {
    passed,
    text: `The house's seed ${passed ? "matches" : "does not match"} the commitment that you saw ${when}.`,
  };
}

/** @param {Schema<"PlayerSeed">[]} seeds @param {SeenShoe} seen @returns {Check} */
function checkSeed(seeds, { seed, seededAs }) {
  if (seeds.some((given) => given.seed === seed)) {
    return {
      passed: true,
      text: "Your own seed went into the shuffle, so the house could not know the order when it committed.",
    };
  }
  if (seededAs === undefined) return { passed: null, text: "You had no seed in this shuffle." };
  return seeds.some(({ player }) => player === seededAs)
    ? {
        passed: null,
        text: "The seed under your name is not this browser's. Did you also play on another?",
      }
    : { passed: false, text: "The house took your seed, and left it out of the shuffle." };
}

/**
 * @param {RebuiltShoe} shoe
 * @param {PublicEvent[]} events
 * @returns {{check: Check, cards: string[]}}
 */
function checkCards(shoe, events) {
  const cards = [];
  let hole;
  for (const event of events) {
    if (event.type === "round_started") shoe.startRound();
    if (event.type === "discards_shuffled") shoe.shuffleDiscards();
    if (event.type === "hole_card_dealt") hole = shoe.draw();
    if (!("card" in event)) continue;
    const due = event.type === "hole_card_shown" ? hole : shoe.draw();
    if (due !== event.card) {
      const [dealt, shuffled] = [cardName(event.card), due ? `the ${cardName(due)}` : "no card"];
      const text = `Card ${cards.length + 1} was the ${dealt}, but the shuffle gives ${shuffled}.`;
      return { check: { passed: false, text }, cards };
    }
    cards.push(due);
  }
  const text = `All ${cards.length} cards came in the order of the shoe that this browser rebuilt.`;
  return { check: { passed: true, text }, cards };
}

/** @param {PublicEvent[]} events @param {SeenShoe} seen @returns {Check} */
function checkRecord(events, { cards }) {
  const recorded = new Map(
    events.map((event) => [String(event.seq), "card" in event && event.card]),
  );
  const watched = Object.entries(cards);
  const changed = watched.find(([seq, card]) => recorded.get(seq) !== card);
  if (changed)
    return {
      passed: false,
      text: `You saw the ${cardName(changed[1])} at event ${changed[0]}, and the record differs.`,
    };
  return watched.length > 0
    ? { passed: true, text: `The record has the ${watched.length} cards that you saw fall.` }
    : { passed: null, text: "You saw none of its cards fall." };
}
