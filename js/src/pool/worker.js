// One of the pool's workers. It leads a job or runs errands, as it is called to.

import { Lead, errand, initSync } from "./cutcard.js";
import { builtIn } from "./module.js";

/** The least time between two reports of progress, in milliseconds. */
const BEAT = 50;

/** @type {unknown} */
const parent = builtIn?.("node:worker_threads").parentPort ?? globalThis;
const port = /** @type {MessagePort} */ (parent);

/** @type {Lead | undefined} */
let lead;

const calls = {
  /** @param {WebAssembly.Module} module */
  load: (module) => void initSync({ module }),

  /** @param {string} name @param {string} question */
  lead(name, question) {
    lead?.free();
    lead = new Lead(name, question);
  },

  /** @param {string} played */
  step: (played) => lead?.step(played),

  /**
   * @param {string} name @param {string} question @param {string} notes
   * @param {number} first @param {number} count
   */
  errand(name, question, notes, first, count) {
    let steps = 0;
    let toldAt = performance.now();
    const tell = () => {
      port.postMessage({ steps });
      [steps, toldAt] = [0, performance.now()];
    };
    const played = errand(name, question, notes, first, count, (more) => {
      steps += more;
      if (performance.now() - toldAt >= BEAT) tell();
    });
    tell();
    return played;
  },
};

/** @typedef {typeof calls} Calls */

/** @param {MessageEvent<[keyof Calls, ...unknown[]]>} event */
port.onmessage = ({ data: [name, ...values] }) => {
  try {
    port.postMessage({ value: Reflect.apply(calls[name], null, values) });
  } catch (error) {
    // An error's own fields would not survive the message. A trap has none.
    const { code = "internal", message = String(error), status = 500 } = Object(error);
    port.postMessage({ error: { code, message, status } });
  }
};
// Nothing else would tell the pool that its call has gone astray.
port.onmessageerror = () => {
  throw new Error("a message to the worker could not be read");
};
