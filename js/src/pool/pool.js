// Runs the lab's long jobs on a worker for each core. Call it from the main thread:
//
//   const answer = await run("/lab/simulation", { rounds: 1e9 }, { signal, onStart, onProgress });
//
// A job is named by a route's path or by one of the lab's questions, and asked with an object or
// its JSON. A refusal is an Error with `code`, `message` and `status`. Jobs take turns.
//
// One more worker leads: it gathers the pieces that the others play, in their order, and alone
// decides when the job is over. So this file only passes text along, and the answer depends on
// nothing that it does.

import { compiled, failure } from "./module.js";
import { Thread, cores } from "./thread.js";

/**
 * @typedef {object} Start
 * @property {string[]} warnings What the players are unlikely to have meant.
 * @property {string | null} slow_because Why the far slower table engine plays, if it does.
 */

/**
 * @template Answer
 * @typedef {object} JobOptions
 * @property {AbortSignal} [signal] Stops the job at once, and rejects it with the signal's reason.
 * @property {(start: Start) => void} [onStart] Is called once the players are seated.
 * @property {(progress: number, answerSoFar?: Answer) => void} [onProgress] Is then called ten
 *   times a second, with a number from 0 to 1. A simulation gives its answer so far.
 * @property {number} [workers] How many workers play. By default there is one for each core.
 */

/**
 * Pieces that are numbered from 0, such as those of a counter's indices, or of the run itself.
 * @typedef {object} Stage
 * @property {string} notes What the lead has worked out before them.
 * @property {number} next The first that has not been handed out.
 * @property {number} working How many workers have yet to find that there are no more.
 * @property {number} steps
 * @property {number} expected
 */

const MOST_WORKERS = 256;
/** How often a job reports, in milliseconds. */
const BEAT = 100;
/** An errand starts the job anew, which takes a few milliseconds, so it should last about this many. */
const ERRAND = 200;

/** The lead comes first. They are kept between jobs, with what they remember. @type {Thread[]} */
const threads = [];
/** @type {Promise<unknown>} */
let lastJob = Promise.resolve();

/**
 * @template Answer
 * @param {string} name
 * @param {object | string} question
 * @param {JobOptions<Answer>} [options]
 * @returns {Promise<Answer>}
 */
export function run(name, question, options = {}) {
  return new Promise((resolve, reject) => {
    const { signal, workers = Math.min(cores(), MOST_WORKERS) } = options;
    if (!Number.isInteger(workers) || workers < 1 || workers > MOST_WORKERS) {
      throw failure(
        "invalid_request",
        `workers must be a whole number from 1 to ${MOST_WORKERS}`,
        400,
      );
    }
    if (signal?.aborted) throw signal.reason;
    const text = typeof question === "string" ? question : JSON.stringify(question);
    const job = new Job(name, text, options);
    const abort = () => job.fail(signal?.reason);
    signal?.addEventListener("abort", abort);
    job.outcome.then(resolve, reject).finally(() => signal?.removeEventListener("abort", abort));
    lastJob = lastJob.then(() => job.run(workers));
  });
}

/** @template Answer */
class Job {
  /** @type {Promise<Answer>} */
  outcome;
  /** @type {(error: unknown) => void} */
  fail = () => {};
  /** @type {(answer: Answer) => void} */
  #finish = () => {};
  #over = false;
  /** @type {[name: string, question: string]} */
  #asked;
  #options;
  /** @type {Stage | undefined} */
  #stage;
  /** What errands have brought since the lead's last step. @type {string[]} */
  #played = [];
  #wakeLead = () => {};
  /** @type {ReturnType<typeof setInterval> | undefined} */
  #beat;
  /** @type {Answer | undefined} */
  #soFar;

  /** @param {string} name @param {string} question @param {JobOptions<Answer>} options */
  constructor(name, question, options) {
    this.#asked = [name, question];
    this.#options = options;
    this.outcome = new Promise((resolve, reject) => {
      this.#finish = (answer) => (this.#end(), resolve(answer));
      this.fail = (error) => (this.#end(), reject(error));
    });
  }

  /** Sees the job to its end, whatever that is, and leaves no worker busy. @param {number} workers */
  async run(workers) {
    if (this.#over) return;
    this.#lead(workers).catch(this.fail);
    await this.outcome.catch(() => {});
    for (const thread of threads) thread.stop();
  }

  #end() {
    this.#over = true;
    this.#stage = undefined;
    clearInterval(this.#beat);
  }

  /** @param {number} workers */
  async #lead(workers) {
    const module = await compiled();
    if (this.#over) return;
    for (let place = 0; place <= workers; place++) {
      if (!threads[place] || threads[place].ended) threads[place] = new Thread(module);
    }
    const [lead, ...crew] = threads.slice(0, workers + 1);
    await lead.call("lead", this.#asked);
    while (!this.#over) {
      const step = await lead.call("step", [`[${this.#played.splice(0).join()}]`]);
      if (this.#over) return;
      const { start, answer, notes, expected } = JSON.parse(String(step));
      this.#soFar = answer ?? this.#soFar;
      if (start && !this.#beat) this.#begin(start);
      if (this.#over) return;
      if (notes === null) {
        this.#options.onProgress?.(1, answer);
        return this.#finish(answer);
      }
      if (!this.#stage || this.#stage.notes !== notes) {
        const stage = (this.#stage = { notes, next: 0, working: workers, steps: 0, expected });
        for (const thread of crew) this.#runErrands(thread, stage).catch(this.fail);
      }
      this.#stage.expected = expected;
      while (this.#played.length === 0 && this.#stage) {
        if (this.#stage.working === 0) throw failure("internal", "a piece of the job is lost", 500);
        await new Promise((wake) => (this.#wakeLead = () => wake(undefined)));
      }
    }
  }

  /** @param {Start} start */
  #begin(start) {
    this.#beat = setInterval(() => {
      const { steps = 0, expected = 0 } = this.#stage ?? {};
      try {
        this.#options.onProgress?.(Math.min(1, steps / Math.max(1, expected)), this.#soFar);
      } catch (error) {
        this.fail(error);
      }
    }, BEAT);
    this.#options.onStart?.(start);
  }

  /**
   * Each worker takes the next pieces when it is free, so a slow core takes fewer.
   * @param {Thread} thread @param {Stage} stage
   */
  async #runErrands(thread, stage) {
    for (let count = 1; this.#stage === stage;) {
      const [first, began] = [stage.next, performance.now()];
      stage.next += count;
      const advance = (/** @type {number} */ steps) => (stage.steps += steps);
      const played = await thread.call(
        "errand",
        [...this.#asked, stage.notes, first, count],
        advance,
      );
      this.#wakeLead();
      if (played === "[]") return void stage.working--;
      this.#played.push(played);
      // Pieces grow, so an errand does so only slowly.
      const fits = Math.round((count * ERRAND) / (performance.now() - began));
      count = Math.max(1, Math.min(count + 1, fits));
    }
  }
}
