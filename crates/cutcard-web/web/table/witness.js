// What this browser saw for itself, kept so that it need not take the house's word later.

import { me } from "../lib/account.js";
import { QUICK, api, randomHex } from "../lib/api.js";
import { ALONE } from "../lib/host.js";
import { Store, forget, persisted } from "../lib/store.js";

/** @import { View } from "../felt/fold.js" */
/** @import { Step } from "../lib/connection.js" */

/**
 * @typedef {object} SeenShoe
 * @property {string} commitment the first that the house showed for this shoe
 * @property {boolean} early whether that was before the shuffle
 * @property {number} seq an event from no later than its play
 * @property {import("./shuffle.js").Shape} [shape] known once it is in play
 * @property {string} [seed] this browser's
 * @property {number} [seededAs] the player whose seed the house held when it shuffled
 * @property {Record<number, string>} cards by the number of the event that showed each
 * @property {Schema<"Head">} [head] the last one signed while it was in play
 */

const SHOES_KEPT = 40;
/** A browser gives a site about 5 MB, and a table's shoes take up to 200 kB of that. */
const TABLES_KEPT = 20;

export class Witness {
  houseKey = "";
  shoes = new Store(/** @type {Record<number, SeenShoe>} */ ({}));
  /** @type {View | undefined} */
  #previous;
  #inPlay = 0;

  /** @param {string} table */
  constructor(table) {
    this.table = table;
  }

  /** Every house numbers its tables from 1, so what was seen is filed under the house's key. */
  async prepare() {
    if (ALONE) return;
    const { key } = await api.get("/house", { timeout: QUICK });
    if (key === this.houseKey) return;
    this.houseKey = key;
    const name = `shoes.${key}.${this.table}`;
    this.shoes = persisted(name, {});
    const stop = this.shoes.subscribe(() => {
      stop();
      makeRoomFor(name);
    });
  }

  /** @param {Step} step */
  record({ events, head, view }) {
    const before = this.#previous ?? view;
    if (ALONE || !before || typeof before.owner === "number") return;
    const shoes = { ...this.shoes.value };
    let number = this.#inPlay;
    for (const event of events) {
      if (event.type === "shoe_committed") {
        shoes[event.shoe] ??= unseen(event.commitment, true, event.seq);
      } else if (event.type === "shoe_shuffled") {
        number = event.shoe;
        const seededAs = number === nextNumber(before) ? seeder(before, events) : undefined;
        if (shoes[number]) Object.assign(shoes[number], { shape: shapeOf(before), seededAs });
      } else if ("card" in event && shoes[number]) {
        shoes[number].cards[event.seq] = event.card;
      }
    }
    if (head && shoes[number]) shoes[number].head = head;
    this.#inPlay = view?.shoe.number ?? number;
    if (view && view.status !== "closed") noteCommitments(shoes, view);
    this.#previous = view ?? before;
    this.shoes.set(Object.fromEntries(Object.entries(shoes).slice(-SHOES_KEPT)));
  }

  /**
   * The command that gives the next shoe a fresh seed, if the player sits here and has not.
   * @param {View} view
   * @returns {Schema<"PlayerOrder"> | undefined}
   */
  seedFor(view) {
    const player = view.seats.find(({ player_id }) => player_id === me.value?.id)?.player_id;
    const next = this.shoes.value[nextNumber(view)];
    if (player === undefined || view.predictable || !next) return undefined;
    if (next.seed && view.shoe.seeded_by.includes(player)) return undefined;
    next.seed ??= randomHex(16);
    this.shoes.set({ ...this.shoes.value });
    // A house that swapped its commitment after seeing a seed gets no seed for the new one.
    return { type: "seed", commitment: next.commitment, seed: next.seed };
  }

  get heads() {
    return Object.values(this.shoes.value).flatMap(({ head }) => head ?? []);
  }
}

/**
 * Forgets the tables that were watched longest ago.
 * @param {string} name
 */
function makeRoomFor(name) {
  const watched = persisted("watched", /** @type {string[]} */ ([]));
  const newestFirst = [name, ...watched.value.filter((other) => other !== name)];
  newestFirst.slice(TABLES_KEPT).forEach(forget);
  watched.set(newestFirst.slice(0, TABLES_KEPT));
}

/** @param {View} view */
const nextNumber = ({ shoe }) => shoe.number + (shoe.commitment === shoe.next_commitment ? 0 : 1);

/** @param {View} view */
const shapeOf = ({ rules, shoe }) => ({
  decks: rules.decks,
  burn: rules.burn,
  cut: shoe.cut,
  spanish: rules.spanish_decks,
});

/** @type {(commitment: string, early: boolean, seq: number) => SeenShoe} */
const unseen = (commitment, early, seq) => ({ commitment, early, seq, cards: {} });

/**
 * This browser's player, if the house held their seed going into these events. One who leaves
 * takes their seed along.
 * @param {View} before
 * @param {Step["events"]} events
 */
function seeder(before, events) {
  const left = events.flatMap((event) => (event.type === "left" ? event.seat : []));
  const stays = before.seats.some(
    ({ seat, player_id }) => player_id === me.value?.id && !left.includes(seat),
  );
  return stays ? before.shoe.seeded_by.find((id) => id === me.value?.id) : undefined;
}

/** @param {Record<number, SeenShoe>} shoes @param {View} view */
function noteCommitments(shoes, view) {
  const { seq, shoe } = view;
  shoes[nextNumber(view)] ??= unseen(shoe.next_commitment, true, seq);
  shoes[shoe.number] ??= unseen(shoe.commitment, false, seq);
  if (shoe.number !== nextNumber(view)) shoes[shoe.number].shape ??= shapeOf(view);
}
