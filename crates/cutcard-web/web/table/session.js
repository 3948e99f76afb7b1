// One visit to one table: what it hears, what it shows, and the commands that it sends.

import { toast } from "../components/toast.js";
import { inRound } from "../felt/fold.js";
import { narrate } from "../felt/narration.js";
import { Playback } from "../felt/playback.js";
import { playSound } from "../felt/sound.js";
import { here, me, refreshMe } from "../lib/account.js";
import { QUICK, api, once, randomHex } from "../lib/api.js";
import { Connection } from "../lib/connection.js";
import { Room } from "../lib/room.js";
import { Store } from "../lib/store.js";
import { Witness } from "./witness.js";

/** @import { View } from "../felt/fold.js" */
/** @import { Step } from "../lib/connection.js" */
/** @import { PublicEvent } from "../felt/playback.js" */
/** @typedef {{seq: number, text: string, spoken: boolean, opensRound: boolean}} LogLine */

const LONGEST_LOG = 400;

/**
 * The seats of this browser's player.
 * @param {View} view
 */
export const ownSeats = (view) => view.seats.filter(({ player_id }) => player_id === me.value?.id);

/**
 * Whether another person sits at the table.
 * @param {View} view
 */
export const hasCompany = (view) =>
  view.seats.some((seat) => !seat.bot && !ownSeats(view).includes(seat));

/** @param {View} view @param {number} number */
export const ownSeat = (view, number) => ownSeats(view).find(({ seat }) => seat === number);

/**
 * The first question that waits for this browser's player. One that they answered early does not.
 * @param {View} view
 */
export const ownPrompt = (view) =>
  view.prompts.find(({ seat, question }) => {
    const own = ownSeat(view, seat);
    return own && !(own.sealed && question === "play");
  });

/**
 * This browser's player in the table's queue, if they are in it.
 * @param {View} view
 */
export const ownWaiter = (view) => view.queue.find(({ player }) => player === me.value?.id);

/**
 * Whether the player might be puzzled by what follows, had they only the felt to go by.
 * @param {PublicEvent} event
 * @param {boolean} own
 */
function isNews(event, own) {
  if (event.type === "leaving") return own && event.why !== "asked";
  if (event.type === "timed_out" || event.type === "bet_returned") return own;
  return /^(void_ordered|shuffle_ordered|rules_ordered|rules_changed|restarted)$/.test(event.type);
}

export class Session {
  log = new Store(/** @type {LogLine[]} */ ([]));
  playback = new Playback(this.#onShown.bind(this));
  /** The newest view that the server has sent, which the screen may not have reached. */
  latest = /** @type {View} */ (/** @type {unknown} */ (undefined));
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #moneyMoved = false;
  #unanswered = 0;

  /** @param {string} id @param {string | null} code that of the table's room, if it has one */
  constructor(id, code) {
    this.path = `/tables/${id}`;
    this.room = code ? new Room(code, () => this.playback.caughtUp) : undefined;
    this.witness = new Witness(id);
    this.connection = new Connection(
      this.path,
      (view, missed) => this.#onStart(view, missed),
      (step) => this.#onStep(step),
    );
    this.connection.open();
    me.subscribe(() => this.#offerSeed());
    Object.assign(here, { table: id, isBehind: () => this.#isBehind() });
  }

  /**
   * Runs `task` after those before it, so that commands arrive in the order of the clicks.
   * @template T
   * @param {() => Promise<T>} task
   */
  inTurn(task) {
    const done = this.#queue.then(task);
    this.#queue = done.catch(() => {});
    return done;
  }

  /**
   * Sends a command, and again under the same id while the server cannot be reached.
   * @param {Schema<"PlayerOrder">} order
   */
  async send(order) {
    this.#unanswered += 1;
    try {
      // The same words may be meant anew in another round, so each command has its own id.
      const view = await once("post", `${this.path}/commands`, { id: randomHex(12), ...order });
      if (view.seq > this.latest.seq) this.latest = view;
    } finally {
      this.#unanswered -= 1;
    }
  }

  /** @returns {Promise<Schema<"OwnSecrets">>} */
  secrets() {
    return api.get(`${this.path}/secrets`, { timeout: QUICK });
  }

  /** Gives the next shoe this browser's seed, unless it has it. */
  async giveSeed() {
    const order = this.witness.seedFor(this.latest);
    // The shoe may be shuffled first. Verify then says that the seed was not in it.
    if (order) await this.send(order).catch(() => {});
  }

  #offerSeed() {
    if (this.latest && this.latest.status !== "closed") this.inTurn(() => this.giveSeed());
  }

  /** Whether the player's money may have moved by cards that are not on the screen yet. */
  #isBehind() {
    const shown = this.playback.shown.value?.view;
    if (!shown || ownSeats(shown).length === 0) return false;
    return this.#unanswered > 0 || this.playback.isBehind || shown.seq < this.latest.seq;
  }

  /** @param {View} view @param {Step["events"]} missed */
  async #onStart(view, missed) {
    await this.witness.prepare();
    this.latest = view;
    // The witness vouches only for what it saw as it happened.
    this.witness.record({ events: [], view });
    const events = missed.some(({ type }) => type === "rewound") ? [] : missed;
    this.playback.push({ events, view, missed: true });
    this.#offerSeed();
    refreshMe();
  }

  /** @param {Step} step */
  #onStep(step) {
    if (step.view && step.view.seq >= this.latest.seq) this.latest = step.view;
    this.witness.record(step);
    this.playback.push(step);
    this.#offerSeed();
  }

  /** @param {PublicEvent} event @param {View} before @param {View} view @param {boolean} missed */
  #onShown(event, before, view, missed) {
    const own = "seat" in event && ownSeat(view, event.seat) !== undefined;
    const text = narrate(event, view, before);
    if (text) {
      // Others' every chip and card would drown the player's own.
      const spoken = own || !["bet_placed", "card_dealt"].includes(event.type);
      const line = { seq: event.seq, text, spoken, opensRound: event.type === "round_started" };
      if (isNews(event, own)) toast(text);
      this.log.set([...this.log.value.slice(1 - LONGEST_LOG), line]);
    }
    if (missed) return;
    this.#followMoney(event, own);
    playSound(event, view, ownSeats(view));
  }

  /**
   * Reloads the bankroll only when the dealer pauses, or it would tell a result before the cards do.
   * @param {PublicEvent} event
   * @param {boolean} own
   */
  #followMoney(event, own) {
    this.#moneyMoved ||= own && event.type === "settled";
    if (event.type === "left" && !inRound(this.latest)) refreshMe();
    const ends = event.type === "phase_changed" && event.phase === "round_complete";
    if (this.#moneyMoved && (ends || event.type === "prompted")) {
      this.#moneyMoved = false;
      refreshMe();
    }
  }
}
