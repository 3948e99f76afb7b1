// Hooks for loading from the server and for sending to it.

import { api, messageOf } from "./api.js";
import { useEffect, useState } from "./html.js";

/** A call that is made over and over is given up after this long, so that the next is made. */
const LONGEST_REFRESH = 15_000;

/** The pause before a server that could not be reached is asked again. */
export const RETRY_PAUSE = 2000;

/** @typedef {import("./api.js").ApiError} ApiError */

/**
 * Makes a call and hands its answer or its failure to `onSettled`, which may give a pause after
 * which to make it again. Once the returned function is called, nothing more is sent or handed on.
 * @param {(signal: AbortSignal) => Promise<any>} call
 * @param {(answer: any, error: ApiError | null) => number | false | void} onSettled
 * @param {number} [delay] before the first call
 */
export function poll(call, onSettled, delay) {
  const controller = new AbortController();
  let timer = 0;
  /** @param {unknown} answer @param {ApiError | null} error */
  function settle(answer, error = null) {
    const pause = !controller.signal.aborted && onSettled(answer, error);
    if (pause) timer = window.setTimeout(send, pause);
  }
  const send = () => call(controller.signal).then(settle, (error) => settle(null, error));
  if (delay) timer = window.setTimeout(send, delay);
  else send();
  return () => {
    controller.abort();
    clearTimeout(timer);
  };
}

/**
 * Loads `path`, and again when it or `version` changes, every `refresh` milliseconds, or on
 * `reload()`, and until the server is reached. The last answer stays until the next one comes. A
 * null path loads nothing, and a question with a `body` is posted.
 * @param {string | null} path
 * @param {{refresh?: number, token?: string | null, version?: unknown, body?: object}} [options]
 * @returns {{data: any, error: ApiError | null, reload: () => void}}
 */
export function useApi(path, { refresh, token, version, body } = {}) {
  const [state, setState] = useState({ data: null, error: /** @type {ApiError | null} */ (null) });
  const [attempt, setAttempt] = useState(0);
  const reload = () => setAttempt((count) => count + 1);
  useEffect(() => {
    if (path === null) return;
    const options = { token, timeout: refresh && LONGEST_REFRESH };
    /** @param {AbortSignal} signal */
    const call = (signal) =>
      body ? api.post(path, body, { ...options, signal }) : api.get(path, { ...options, signal });
    return poll(call, (data, error) => {
      setState((last) => ({ data: error ? last.data : data, error }));
      return refresh ?? (error?.isTransient && RETRY_PAUSE);
    });
  }, [path, refresh, token, version, attempt, JSON.stringify(body)]);
  return { ...state, reload };
}

/** Runs what a button or a form does, and keeps whether it is busy and why it failed. */
export function useAction() {
  const [state, setState] = useState({ busy: false, error: "" });
  /** @param {() => unknown} action */
  async function run(action) {
    setState({ busy: true, error: "" });
    try {
      await action();
      setState({ busy: false, error: "" });
    } catch (error) {
      setState({ busy: false, error: messageOf(error) });
    }
  }
  const dismiss = () => setState((now) => (now.error ? { ...now, error: "" } : now));
  return { ...state, run, dismiss };
}
