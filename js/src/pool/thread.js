// A worker, in a browser or in Node, as something to call.

import { builtIn, failure } from "./module.js";

/**
 * @typedef {import("./worker.js").Calls} Calls
 * @typedef {{ code: string, message: string, status: number }} Fault
 * @typedef {{ steps?: number, value?: unknown, error?: Fault }} Message
 * @typedef {(steps: number) => void} OnSteps
 */

/** How many workers can run at once. */
export const cores = () =>
  builtIn?.("node:os").availableParallelism() ?? navigator.hardwareConcurrency ?? 2;

/**
 * @param {(message: Message) => void} hear
 * @param {(why: string) => void} lose
 * @returns {{ postMessage(message: unknown): void, terminate(): void, ref?(): void, unref?(): void }}
 */
function spawn(hear, lose) {
  if (builtIn) {
    // Node's own flags, such as --input-type, can keep a worker from starting.
    const file = builtIn("node:url").fileURLToPath(import.meta.resolve("./worker.js"));
    const thread = new (builtIn("node:worker_threads").Worker)(file, { execArgv: [] });
    thread.on("message", hear).on("error", (error) => lose(error.message));
    return thread.on("exit", () => lose("it ended"));
  }
  // Bundlers find the worker by just this form.
  const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  worker.onmessage = ({ data }) => hear(data);
  worker.onerror = (event) => lose(event.message ?? "it could not be loaded");
  return worker;
}

/** It answers calls in order, and keeps Node running only while one is open. */
export class Thread {
  #worker;
  /** @type {{ resolve(value: unknown): void, reject(error: Error): void, onSteps?: OnSteps }[]} */
  #open = [];
  /** Why it takes no more calls. @type {Error | undefined} */
  ended;

  /** @param {WebAssembly.Module} module */
  constructor(module) {
    this.#worker = spawn(
      (message) => this.#hear(message),
      (why) => this.#end(failure("internal", `a worker failed: ${why}`, 500)),
    );
    this.call("load", [module]).catch((error) => this.#end(error));
  }

  /**
   * @template {keyof Calls} Name
   * @param {Name} name
   * @param {Parameters<Calls[Name]>} values
   * @param {OnSteps} [onSteps]
   * @returns {Promise<ReturnType<Calls[Name]>>}
   */
  call(name, values, onSteps) {
    return new Promise((resolve, reject) => {
      if (this.ended) throw this.ended;
      this.#worker.postMessage([name, ...values]);
      this.#open.push({ resolve, reject, onSteps });
      this.#worker.ref?.();
    });
  }

  /** Stops any work in hand. A busy worker hears nothing, so that is the end of it. */
  stop() {
    if (this.#open.length > 0) this.#end(new Error("the worker was stopped"));
  }

  /** @param {Message} message */
  #hear({ steps, value, error }) {
    if (steps !== undefined) return this.#open[0]?.onSteps?.(steps);
    const fault = error && failure(error.code, error.message, error.status);
    // After a panic, the module's memory is not to be trusted.
    if (fault?.code === "internal") return this.#end(fault);
    const call = this.#open.shift();
    if (this.#open.length === 0) this.#worker.unref?.();
    if (fault) call?.reject(fault);
    else call?.resolve(value);
  }

  /** @param {Error} why */
  #end(why) {
    this.ended ??= why;
    this.#worker.terminate();
    for (const { reject } of this.#open.splice(0)) reject(this.ended);
  }
}
