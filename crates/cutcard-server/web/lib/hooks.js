// Hooks for loading from the server and for sending to it.

import { api, messageOf } from "./api.js";
import { useEffect, useState } from "./html.js";

/** A call that is made over and over is given up after this long, so that the next is made. */
const LONGEST_REFRESH = 15_000;

/** The pause before a server that could not be reached is asked again. */
export const RETRY_PAUSE = 2000;

/**
 * Loads `path`, and again when it or `version` changes, every `refresh` milliseconds, or on
 * `reload()`, and until the server is reached. The last answer stays until the next one comes. A
 * null path loads nothing, and a question with a `body` is posted.
 * @param {string | null} path
 * @param {{refresh?: number, token?: string | null, version?: unknown, body?: object}} [options]
 * @returns {{data: any, error: import("./api.js").ApiError | null, reload: () => void}}
 */
export function useApi(path, { refresh, token, version, body } = {}) {
  const [state, setState] = useState({ data: null, error: null });
  const [attempt, setAttempt] = useState(0);
  const reload = () => setAttempt((count) => count + 1);
  useEffect(() => {
    if (path === null) return;
    const controller = new AbortController();
    const { signal } = controller;
    let timer = 0;
    let pause = refresh;
    const options = { signal, token, timeout: refresh && LONGEST_REFRESH };
    (body ? api.post(path, body, options) : api.get(path, options))
      .then((data) => signal.aborted || setState({ data, error: null }))
      .catch((error) => {
        if (error.passing) pause ??= RETRY_PAUSE;
        if (!signal.aborted) setState(({ data }) => ({ data, error }));
      })
      .then(() => {
        if (pause && !signal.aborted) timer = window.setTimeout(reload, pause);
      });
    return () => {
      controller.abort();
      clearTimeout(timer);
    };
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
