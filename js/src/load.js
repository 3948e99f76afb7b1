// Getting ready, in a browser.

import { start } from "./instance.js";
import { builtIn, compiled } from "./pool/module.js";

/**
 * Fetches the WebAssembly module. A browser must wait for this before it uses `Game` or the
 * analyser. In Node it does nothing.
 * @param {string | URL} [url] Where `cutcard_bg.wasm` is, if a bundler has left it behind.
 * @returns {Promise<void>}
 */
export async function load(url) {
  if (!builtIn) await start(await compiled(url));
}
