// A table's live feed, as a server's WebSocket would give it.

import { house } from "./line.js";

/** How often the feed speaks, and looks for what another tab has done. */
const HEARTBEAT = 1000;

export class Feed {
  /** @type {((event: any) => void) | null} */
  onmessage = null;
  /** @type {((event: any) => void) | null} */
  onclose = null;
  #table;
  #after;
  #hasBegun = false;
  #isAsking = false;
  /** Whether the table may have moved since the question in hand was asked. */
  #isOutdated = false;
  #wake = 0;
  #heartbeat = window.setInterval(() => this.#beat(), HEARTBEAT);
  #stopListening = house.onOrder(() => this.#ask());

  /** @param {string} path such as `/tables/1/live?after=20` */
  constructor(path) {
    const [table, query] = path.split("/live");
    this.#table = table;
    this.#after = Number(new URLSearchParams(query).get("after"));
    this.#ask();
  }

  close() {
    clearInterval(this.#heartbeat);
    clearTimeout(this.#wake);
    this.#stopListening();
  }

  #beat() {
    this.onmessage?.({ data: JSON.stringify({ now: Date.now() }) });
    if (!document.hidden) this.#ask();
  }

  async #ask() {
    if (this.#isAsking) return void (this.#isOutdated = true);
    this.#isAsking = true;
    const path = `${this.#table}/events?after=${this.#after}`;
    const { status, text } = await house.ask({ method: "GET", path });
    this.#isAsking = false;
    if (!this.onmessage) return;
    if (status !== 200) return this.onclose?.({});
    /** @type {{view: Schema<"View">, wake: number | null}} */
    const { view, wake } = JSON.parse(text);
    // Another tab has loaded an earlier copy.
    if (view.seq < this.#after) return location.reload();
    if (view.seq > this.#after || !this.#hasBegun) this.onmessage({ data: text });
    [this.#after, this.#hasBegun] = [view.seq, true];
    clearTimeout(this.#wake);
    const pause = this.#isOutdated ? 0 : (wake ?? Infinity) - Date.now();
    if (pause < HEARTBEAT) this.#wake = window.setTimeout(() => this.#ask(), pause);
    this.#isOutdated = false;
  }
}
