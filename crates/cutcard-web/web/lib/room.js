// A room, kept up to date, and the words for it.

import { ApiError, QUICK, api, once, setServerClock } from "./api.js";
import { poll } from "./hooks.js";
import { Store, persisted } from "./store.js";

/** @typedef {Schema<"RoomView">} RoomView */
/** @typedef {Schema<"Standing">} Standing */

const REFRESH = 1000;
/** How long the last hand stays up before the podium. */
export const LAST_LOOK = 4000;

/** The code of the room that this browser was last in, which the lobby leads back to. */
export const latestRoom = persisted("room", /** @type {string | null} */ (null));

export class Room {
  view = new Store(/** @type {RoomView | null} */ (null));
  /** Why the room could not be read at the last try, if it could not. */
  trouble = new Store(/** @type {ApiError | null} */ (null));
  #newest = 0;
  #calls = 0;

  /**
   * @param {string} code
   * @param {() => Promise<void> | void} [cardsShown] the standings wait for it, or they would tell a
   *   result before the cards do
   */
  constructor(code, cardsShown = () => {}) {
    this.path = `/rooms/${encodeURIComponent(code)}`;
    this.cardsShown = cardsShown;
    this.stop = poll(
      () => this.refresh(),
      (_, bug) => (bug ? reportError(bug) : this.trouble.value?.status !== 404 && REFRESH),
    );
  }

  async refresh() {
    const call = ++this.#calls;
    try {
      const view = await api.get(this.path, { token: null, timeout: QUICK });
      setServerClock(view.now);
      if (this.trouble.value) this.trouble.set(null);
      if (this.view.value) await this.cardsShown();
      this.#show(view, call);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      this.trouble.set(error);
    }
  }

  /**
   * Gives an order, such as `start`.
   * @param {string} route
   * @param {object} [body]
   */
  async order(route, body) {
    this.#show(await once("post", `${this.path}/${route}`, body), ++this.#calls);
  }

  /** @param {RoomView} view @param {number} call */
  #show(view, call) {
    if (call < this.#newest) return;
    this.#newest = call;
    this.view.set(view);
  }
}

/**
 * A code in two halves, as it is read out.
 * @param {string} code
 */
export const spokenCode = (code) => `${code.slice(0, 4)}-${code.slice(4)}`;

const ORDINALS = new Intl.PluralRules("en-GB", { type: "ordinal" });
/** @type {Record<string, string>} */
const ENDINGS = { one: "st", two: "nd", few: "rd" };

/** @param {number} place */
export const ordinal = (place) => `${place}${ENDINGS[ORDINALS.select(place)] ?? "th"}`;

const NAMES = new Intl.ListFormat("en-GB");
const MOST_NAMED = 3;

/**
 * Some names, or the first few and how many more there are.
 * @param {string[]} names
 */
export const someNames = (names) =>
  NAMES.format(
    names.length > MOST_NAMED
      ? [...names.slice(0, MOST_NAMED - 1), `${names.length - MOST_NAMED + 1} more`]
      : names,
  );

/**
 * Whether a finished room was played, and has anyone left in it.
 * @param {RoomView} room
 */
export const hasWinner = ({ tables, standings }) => tables.length > 0 && standings.length > 0;

/** @param {RoomView} room @param {number | undefined} player */
export const standingOf = (room, player) => room.standings.find((it) => it.player === player);

/**
 * Whether the player may start the room or resume it: as its host, or in place of a silent one.
 * @param {RoomView} room
 * @param {number | undefined} player
 */
export const mayGoOn = (room, player) =>
  Boolean(standingOf(room, player)) &&
  (room.host === player || (room.anyone_from ?? Infinity) <= room.now);

/**
 * The hand that a room's table is playing, or is about to.
 * @param {Schema<"View">} view
 */
export function handOf({ room, round, phase, status }) {
  const isNext = phase === "waiting_for_bets" && status !== "closed";
  const hand = round + (isNext ? 1 : 0);
  return hand === room?.hands && hand > 1 ? "Last hand" : `Hand ${hand} of ${room?.hands}`;
}

/** @param {string} code @param {string} table */
export const tableLink = (code, table) => `/table/${table}?room=${code}`;
