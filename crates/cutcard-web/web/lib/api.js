// Calls to the server.

import { ALONE, send } from "./host.js";
import { faultInWords, ruleLabel } from "./rules.js";
import { persisted } from "./store.js";

/** The player's token. */
export const token = persisted("token", /** @type {string | null} */ (null));

/** A refusal, or a failure to reach the server. Its message is a sentence for the user. */
export class ApiError extends Error {
  /**
   * @param {number} status 0 where the server was not reached
   * @param {{error?: string, message?: string, faults?: {key: string, message: string}[]}} body
   */
  constructor(status, { error = "failed", message = `the server answered ${status}`, faults }) {
    const named = faults?.map((fault) => `${ruleLabel(fault.key)} ${faultInWords(fault)}`);
    super((named?.length ? named : [message]).map(sentence).join(" "));
    this.status = status;
    this.code = error;
    this.faults = faults ?? [];
  }

  /** Whether the same call may well succeed in a moment. */
  get isTransient() {
    return this.status === 0 || this.status >= 502;
  }
}

/**
 * The server words its reasons as clauses.
 * @param {string} clause
 */
export const sentence = (clause) =>
  clause.charAt(0).toUpperCase() + clause.slice(1) + (/[.?!]$/.test(clause) ? "" : ".");

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

let clockError = 0;

/** The time on the server's clock, by which deadlines are given. */
export const serverNow = () => Date.now() + clockError;

/** @param {number} now the time that the server has just given */
export const setServerClock = (now) => void (clockError = now - Date.now());

/** How long a call waits for its answer. The server gives up on one after a minute. */
const LONGEST_WAIT = 65_000;

/** The wait for a call that is answered at once, and that is made again if it is not. */
export const QUICK = 4000;

/** The pauses before an order is sent again. */
const RETRIES = [250, 500, 1000, 2000, 4000];

/**
 * @typedef {object} Options
 * @property {string | null} [token] the player's, unless given
 * @property {AbortSignal} [signal]
 * @property {number} [timeout] in milliseconds
 */

/**
 * Makes a call and gives what `read` makes of the response, or throws an `ApiError`. A `Blob` is
 * sent as it is, and any other body as JSON.
 * @template T
 * @param {string} method
 * @param {string} path below /api/v1
 * @param {unknown} body
 * @param {Options} options
 * @param {(response: Response) => Promise<T>} read
 */
async function call(method, path, body, options, read) {
  const { token: bearer = token.value, signal: cancelled, timeout = LONGEST_WAIT } = options;
  const headers = new Headers(bearer ? { authorization: `Bearer ${bearer}` } : {});
  const isJson = body !== undefined && !(body instanceof Blob);
  if (isJson) headers.set("content-type", "application/json");
  const sent = isJson ? JSON.stringify(body) : /** @type {Blob | undefined} */ (body);
  // Safari 16.0 has no `AbortSignal.any`.
  const controller = new AbortController();
  // A worker may be slow, but it loses no answer.
  const timer = ALONE ? undefined : setTimeout(() => controller.abort(), timeout);
  cancelled?.addEventListener("abort", () => controller.abort());
  try {
    const { signal } = controller;
    const response = await send(path, { method, headers, body: sent, signal });
    if (!response.ok) throw new ApiError(response.status, await response.json().catch(() => ({})));
    return await read(response);
  } catch (error) {
    if (cancelled?.aborted || error instanceof ApiError) throw error;
    throw new ApiError(0, { error: "offline", message: "the server cannot be reached" });
  } finally {
    clearTimeout(timer);
  }
}

/**
 * A call whose answer is a file or a stream, which may take as long as it likes once it has begun.
 * @type {(method: string, path: string, body?: unknown, options?: Options) => Promise<Response>}
 */
export const request = (method, path, body, options = {}) =>
  call(method, path, body, options, async (response) => response);

/**
 * @param {string} method
 * @returns {(path: string, body?: unknown, options?: Options) => Promise<any>}
 */
const sender =
  (method) =>
  (path, body, options = {}) =>
    call(method, path, body, options, async (response) =>
      JSON.parse((await response.text()) || "null"),
    );

/** Calls that answer in JSON. */
export const api = {
  /** @param {string} path @param {Options} [options] */
  get: (path, options) => sender("GET")(path, undefined, options),
  post: sender("POST"),
  put: sender("PUT"),
  patch: sender("PATCH"),
};

/** The last order, for as long as nobody knows whether the server took it. */
let unanswered = { order: "", id: "" };

/**
 * Sends an order that must act once, and sends it again under the same `id` while the server cannot
 * be reached. If the person then gives the same order again, that keeps the id too.
 * @param {"post" | "patch"} method
 * @param {string} path
 * @param {object} [body]
 * @param {Options} [options]
 * @returns {Promise<any>}
 */
export async function once(method, path, body = {}, options = {}) {
  const order = JSON.stringify([method, path, body]);
  if (unanswered.order !== order) unanswered = { order, id: randomHex(12) };
  const sent = unanswered;
  for (let tries = 0; ; tries++) {
    try {
      const timeout = QUICK * (tries + 1);
      const answer = await api[method](path, { id: sent.id, ...body }, { timeout, ...options });
      sent.order = "";
      return answer;
    } catch (error) {
      const isTransient = error instanceof ApiError && error.isTransient;
      if (!isTransient) sent.order = "";
      if (!isTransient || tries === RETRIES.length) throw error;
      await sleep(RETRIES[tries]);
    }
  }
}

/** @param {number} milliseconds */
export const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/**
 * Random bytes in hexadecimal. Unlike `crypto.randomUUID`, this works over plain http.
 * @param {number} bytes
 */
export const randomHex = (bytes) =>
  Array.from(crypto.getRandomValues(new Uint8Array(bytes)), (byte) =>
    byte.toString(16).padStart(2, "0"),
  ).join("");

/**
 * Hands the user a file.
 * @param {string} name
 * @param {Blob} contents
 */
export function download(name, contents) {
  const link = Object.assign(document.createElement("a"), { download: name });
  link.href = URL.createObjectURL(contents);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
