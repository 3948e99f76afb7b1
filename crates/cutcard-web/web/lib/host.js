// Where the pages are, and who answers them: here, a server. The static site has its own version of
// this file, and of no other.

const API = "/api/v1";

/** Whether this browser is the whole house, with one player and no server. */
export const ALONE = /** @type {boolean} */ (false);

/**
 * The address of a page, such as `/table/3?sit`.
 * @param {string} path
 */
export const link = (path) => path;

/** The segments of this page's path, such as `table` and `3`. */
export const segments = () => location.pathname.split("/").slice(1);

/**
 * Makes a call.
 * @param {string} path below /api/v1
 * @param {{method: string, headers: Headers, body?: string | Blob, signal: AbortSignal}} call
 */
export const send = (path, call) => fetch(API + path, call);

/** @typedef {Pick<WebSocket, "onmessage" | "onclose" | "close">} Feed */

/**
 * Opens a table's live feed.
 * @param {string} path below /api/v1
 * @returns {Feed}
 */
export const listen = (path) => new WebSocket(location.origin.replace(/^http/, "ws") + API + path);
