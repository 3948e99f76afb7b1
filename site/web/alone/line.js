// The page's end of a worker. Calls take turns, and one that is given up before its turn is not made.

import { compiled as houseModule, failure } from "../house/module.js";
import { compiled as labModule } from "../pool/module.js";
import { refusal } from "./reply.js";

/** @import { Call, Reply } from "./reply.js" */

const LEFT = failure("unavailable", "the page was left before the game had answered", 503);

class Line {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Promise<unknown>} */
  #last = Promise.resolve();
  /** @type {Set<() => void>} */
  #listeners = new Set();

  /** @param {string} script @param {() => Promise<WebAssembly.Module>} module */
  constructor(script, module) {
    this.module = module;
    this.script = new URL(script, import.meta.url);
  }

  /**
   * @param {Call} call
   * @param {AbortSignal} [signal]
   * @returns {Promise<Reply>}
   */
  async ask(call, signal) {
    const reply = this.#last.then(() => (signal?.aborted ? null : this.#make(call).catch(refusal)));
    this.#last = reply;
    if (call.method !== "GET") this.#listeners.forEach((listener) => listener());
    const answered = await reply;
    if (!answered || signal?.aborted) throw signal?.reason;
    return answered;
  }

  /**
   * Calls `listener` once a call that may change something is in line, until the returned function
   * is called.
   * @param {() => void} listener
   */
  onOrder(listener) {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  /** @param {Call} call */
  async #make(call) {
    const worker = (this.#worker ??= new Worker(this.script, { type: "module" }));
    let onLeaving = () => {};
    /** @type {Promise<Reply>} */
    const replied = new Promise((resolve) => {
      worker.onmessage = ({ data }) => resolve(data);
      worker.onerror = () =>
        resolve(refusal({ message: "the game could not start; reload the page" }));
      // WebKit freezes a page that is left, and its open transaction would hold up every other page.
      onLeaving = () => {
        worker.terminate();
        addEventListener("pageshow", () => resolve(refusal(LEFT)), { once: true });
      };
    });
    worker.postMessage({ call, module: await this.module() });
    addEventListener("pagehide", onLeaving);
    const reply = await replied;
    removeEventListener("pagehide", onLeaving);
    // After a fault, what the worker holds may not be what is stored.
    if (reply.status >= 500) {
      worker.terminate();
      this.#worker = undefined;
    }
    return reply;
  }
}

export const house = new Line("house-worker.js", houseModule);

/** The lab loads when it is first asked, and its questions never hold up the cards. */
export const lab = new Line("lab-worker.js", labModule);
