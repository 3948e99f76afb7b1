// The table's live feed, which mends itself when it breaks.

import { ApiError, QUICK, api, setServerClock } from "./api.js";
import { listen } from "./host.js";
import { Store } from "./store.js";

/** @import { Feed } from "./host.js" */
/** @typedef {Schema<"View">} View */
/** @typedef {Pick<Schema<"Update">, "events" | "view"> & {head?: Schema<"Head">}} Step */

const FIRST_RETRY = 300;
const LONGEST_RETRY = 2000;
/** A break is not worth a word until it has lasted this long. */
const UNNOTICED = 1500;
/** The server speaks every two seconds, so a longer silence is a network that has hung. */
const LONGEST_SILENCE = 4000;
/** After a break, no more events than this are fetched. */
const MOST_MISSED = 2000;

export class Connection {
  /** Why there is no feed, if there is none. */
  trouble = new Store(/** @type {ApiError | null} */ (null));
  /** The number of the last event received. */
  seq = 0;
  /** @type {Feed | null} */
  #socket = null;
  #retry = FIRST_RETRY;
  #complaint = 0;
  #watchdog = 0;

  /**
   * @param {string} path the table's, below /api/v1
   * @param {(view: View, missed: Step["events"]) => Promise<void>} onView called at every start,
   *   with a fresh view and the events that led to it during the break
   * @param {(step: Step) => void} onStep
   */
  constructor(path, onView, onStep) {
    this.path = path;
    this.onView = onView;
    this.onStep = onStep;
  }

  async open() {
    try {
      // A slow line gets longer after each failure.
      const timeout = QUICK + 2 * this.#retry;
      const view = await api.get(this.path, { timeout });
      await this.onView(view, await this.#eventsUpTo(view.seq, timeout));
      this.seq = view.seq;
      if (view.status === "closed") this.#mended();
      else this.#listen();
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      this.trouble.set(error);
      if (error.status !== 404) this.#openLater();
    }
  }

  /**
   * All the events since the last that was received, or none if they cannot all be had.
   * @param {number} last
   * @param {number} timeout
   */
  async #eventsUpTo(last, timeout) {
    /** @type {Step["events"]} */
    const missed = [];
    if (this.seq === 0 || last - this.seq > MOST_MISSED) return missed;
    for (let after = this.seq; after < last; after = this.seq + missed.length) {
      const { events } = await api.get(`${this.path}/events?after=${after}`, { timeout });
      if (events[0]?.seq !== after + 1) return [];
      missed.push(...events);
    }
    return missed.filter(({ seq }) => seq <= last);
  }

  #listen() {
    const query = `after=${this.seq}&view=true&heartbeat=true`;
    const socket = (this.#socket = listen(`${this.path}/live?${query}`));
    const expectMore = () => {
      clearTimeout(this.#watchdog);
      this.#watchdog = window.setTimeout(() => this.#drop(socket, 0), LONGEST_SILENCE);
    };
    expectMore();
    socket.onmessage = ({ data }) => {
      expectMore();
      this.#mended();
      /** @type {Schema<"Update"> | {now: number}} */
      const step = JSON.parse(data);
      setServerClock(step.now);
      if (!("events" in step)) return;
      const events = step.events.filter(({ seq }) => seq > this.seq);
      this.seq = events.at(-1)?.seq ?? this.seq;
      this.onStep({ ...step, events });
    };
    // A server may hold the next request while another takes the table over.
    socket.onclose = () => this.#drop(socket, UNNOTICED);
  }

  /** @param {Feed} socket @param {number} grace how long the break may go unmentioned */
  #drop(socket, grace) {
    if (socket !== this.#socket) return;
    this.#socket = socket.onmessage = null;
    socket.close();
    const broken = new ApiError(0, { error: "offline", message: "the table does not answer" });
    const complain = () => this.trouble.value ?? this.trouble.set(broken);
    this.#complaint ||= window.setTimeout(complain, grace);
    this.#openLater();
  }

  #mended() {
    clearTimeout(this.#complaint);
    this.#complaint = 0;
    this.#retry = FIRST_RETRY;
    if (this.trouble.value) this.trouble.set(null);
  }

  #openLater() {
    setTimeout(() => this.open(), this.#retry);
    this.#retry = Math.min(this.#retry * 2, LONGEST_RETRY);
  }
}
