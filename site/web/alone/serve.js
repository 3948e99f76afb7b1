// A worker's end of its line.

import { refusal } from "./reply.js";

/** @import { Call, Reply } from "./reply.js" */

/**
 * @param {(given: {module_or_path: WebAssembly.Module}) => Promise<unknown>} start
 * @param {(method: string, path: string, body: Uint8Array, indices?: string) => Reply | Promise<Reply>} answer
 */
export function serve(start, answer) {
  /** @param {{call: Call, module: WebAssembly.Module}} message */
  async function take({ call: { method, path, body = "", indices }, module }) {
    await start({ module_or_path: module });
    const bytes =
      typeof body === "string" ? new TextEncoder().encode(body) : await body.arrayBuffer();
    return answer(method, path, new Uint8Array(bytes), indices);
  }
  onmessage = async ({ data }) => postMessage(await take(data).catch(refusal));
}
