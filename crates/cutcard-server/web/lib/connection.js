// The table's live feed, which mends itself when it breaks.

import { API, ApiError, api, setServerClock } from "./api.js";
import { Store } from "./store.js";

/** @typedef {Schema<"View">} View */
/** @typedef {Pick<Schema<"Update">, "events" | "view"> & {head?: Schema<"Head">}} Step */

const FIRST_RETRY = 300;
const LONGEST_RETRY = 4000;
/** A break is not worth a word until it has lasted this long. */
const UNNOTICED = 1500;

export class Connection {
  /** Why there is no feed, if there is none. */
  trouble = new Store(/** @type {ApiError | null} */ (null));
  /** The number of the last event received. */
  seq = 0;
  /** @type {WebSocket | null} */
  #socket = null;
  #retry = FIRST_RETRY;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #complaint;

  /**
   * @param {string} path the table's, below /api/v1
   * @param {(view: View) => Promise<void>} onView called with a fresh view at every start
   * @param {(step: Step) => void} onStep
   */
  constructor(path, onView, onStep) {
    this.path = path;
    this.onView = onView;
    this.onStep = onStep;
    // A phone that wakes may hold a socket that will never speak again.
    document.addEventListener("visibilitychange", () => document.hidden || this.#checkAlive());
    addEventListener("online", () => this.#checkAlive());
  }

  async open() {
    try {
      const view = await api.get(this.path);
      this.seq = view.seq;
      await this.onView(view);
      if (view.status === "closed") this.#mended();
      else this.#listen();
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      this.trouble.set(error);
      if (error.status !== 404) this.#openLater();
    }
  }

  /**
   * Starts afresh unless the feed soon reaches an event that is known to exist.
   * @param {number} seq
   */
  expect(seq) {
    const socket = this.#socket;
    setTimeout(() => this.seq < seq && socket && this.#drop(socket), LONGEST_RETRY);
  }

  #checkAlive() {
    api.get(this.path).then(
      ({ seq }) => this.expect(seq),
      () => {},
    );
  }

  #listen() {
    const origin = location.origin.replace(/^http/, "ws");
    const socket = new WebSocket(`${origin}${API}${this.path}/live?after=${this.seq}&view=true`);
    this.#socket = socket;
    socket.onopen = () => {
      this.#retry = FIRST_RETRY;
      this.#mended();
    };
    socket.onmessage = ({ data }) => {
      /** @type {Schema<"Update">} */
      const step = JSON.parse(data);
      setServerClock(step.now);
      const events = step.events.filter(({ seq }) => seq > this.seq);
      this.seq = events.at(-1)?.seq ?? this.seq;
      this.onStep({ ...step, events });
    };
    socket.onclose = () => this.#drop(socket);
  }

  /** @param {WebSocket} socket */
  #drop(socket) {
    if (socket !== this.#socket) return;
    this.#socket = socket.onmessage = null;
    socket.close();
    // A server may hold the next request while another takes the table over.
    const broken = new ApiError(0, { error: "offline", message: "the table does not answer" });
    this.#complaint ??= setTimeout(() => this.trouble.value ?? this.trouble.set(broken), UNNOTICED);
    this.#openLater();
  }

  #mended() {
    clearTimeout(this.#complaint);
    this.#complaint = undefined;
    this.trouble.set(null);
  }

  #openLater() {
    setTimeout(() => this.open(), this.#retry);
    this.#retry = Math.min(this.#retry * 2, LONGEST_RETRY);
  }
}
