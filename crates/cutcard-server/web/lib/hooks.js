// Hooks for loading from the server and for sending to it.

import { api, messageOf } from "./api.js";
import { useEffect, useState } from "./html.js";

/** A call that is made over and over is given up after this long, so that the next is made. */
const LONGEST_REFRESH = 15_000;

/**
 * Loads `path`, and again when it or `version` changes, every `refresh` milliseconds, or on
 * `reload()`. The last answer stays until the next one comes. A null path loads nothing.
 * @param {string | null} path
 * @param {{refresh?: number, token?: string | null, version?: unknown}} [options]
 * @returns {{data: any, error: import("./api.js").ApiError | null, reload: () => void}}
 */
export function useApi(path, { refresh, token, version } = {}) {
  const [state, setState] = useState({ data: null, error: null });
  const [attempt, setAttempt] = useState(0);
  const reload = () => setAttempt((count) => count + 1);
  useEffect(() => {
    if (path === null) return;
    const controller = new AbortController();
    const { signal } = controller;
    let timer = 0;
    api
      .get(path, { signal, token, timeout: refresh && LONGEST_REFRESH })
      .then((data) => signal.aborted || setState({ data, error: null }))
      .catch((error) => signal.aborted || setState(({ data }) => ({ data, error })))
      .then(() => {
        if (refresh && !signal.aborted) timer = window.setTimeout(reload, refresh);
      });
    return () => {
      controller.abort();
      clearTimeout(timer);
    };
  }, [path, refresh, token, version, attempt]);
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
