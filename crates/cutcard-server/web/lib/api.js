// Calls to the server.

import { kept } from "./store.js";

export const API = "/api/v1";

/** The player's token. */
export const token = kept("token", /** @type {string | null} */ (null));

/** A refusal, or a failure to reach the server. Its message is a sentence for the user. */
export class ApiError extends Error {
  /**
   * @param {number} status 0 where the server was not reached
   * @param {{error?: string, message?: string, faults?: {key: string, message: string}[]}} body
   */
  constructor(status, { error = "failed", message = `the server answered ${status}`, faults }) {
    super(sentence(message));
    this.status = status;
    this.code = error;
    this.faults = faults ?? [];
  }

  /** Whether the same call may well succeed in a moment. */
  get passing() {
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

/** @typedef {{token?: string | null, signal?: AbortSignal}} Options the token defaults to the player's */

/**
 * Makes a call and gives the response, or throws an `ApiError`. A `Blob` is sent as it is, and any
 * other body as JSON.
 * @param {string} method
 * @param {string} path below /api/v1
 * @param {unknown} [body]
 * @param {Options} [options]
 */
export async function request(method, path, body, { token: bearer = token.value, signal } = {}) {
  const headers = new Headers(bearer ? { authorization: `Bearer ${bearer}` } : {});
  const isJson = body !== undefined && !(body instanceof Blob);
  if (isJson) headers.set("content-type", "application/json");
  const sent = isJson ? JSON.stringify(body) : /** @type {Blob | undefined} */ (body);
  const response = await fetch(API + path, { method, headers, body: sent, signal }).catch(
    (error) => {
      if (signal?.aborted) throw error;
      throw new ApiError(0, { error: "offline", message: "the server cannot be reached" });
    },
  );
  if (!response.ok) throw new ApiError(response.status, await response.json().catch(() => ({})));
  return response;
}

/**
 * @param {string} method
 * @returns {(path: string, body?: unknown, options?: Options) => Promise<any>}
 */
const sender = (method) => async (path, body, options) => {
  const text = await (await request(method, path, body, options)).text();
  return text ? JSON.parse(text) : null;
};

/** Calls that answer in JSON. */
export const api = {
  /** @param {string} path @param {Options} [options] */
  get: (path, options) => sender("GET")(path, undefined, options),
  post: sender("POST"),
  put: sender("PUT"),
  patch: sender("PATCH"),
  delete: sender("DELETE"),
};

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
