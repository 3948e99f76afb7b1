// What passes between a page and its workers.

/** @typedef {{method: string, path: string, body?: string | Blob, indices?: string}} Call */
/** @typedef {{status: number, text: string, indices?: string}} Reply */

/**
 * A failure as the server would word it.
 * @param {any} error the module's own has a `code` and a `status`, and perhaps `faults`
 * @returns {Reply}
 */
export function refusal({ code, message, status, faults }) {
  const problem = { error: status ? code : "failed", message, faults };
  return { status: status ?? 500, text: JSON.stringify(problem) };
}

/** @param {() => string} answer */
export function replyOf(answer) {
  try {
    return { status: 200, text: answer() };
  } catch (error) {
    return refusal(error);
  }
}
