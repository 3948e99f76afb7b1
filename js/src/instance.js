// The module on the caller's own thread, where the engine and the analyser run.

import init, * as binding from "./pool/cutcard.js";
import { builtIn, compiledNow, failure } from "./pool/module.js";

let started = false;
/** @type {Promise<unknown> | undefined} */
let starting;

/**
 * Browsers may refuse to start a large module on the main thread without waiting.
 * @param {WebAssembly.Module} module
 */
export async function start(module) {
  await (starting ??= init({ module_or_path: module }));
  started = true;
}

/** The module's functions. */
export function loaded() {
  if (started) return binding;
  if (!builtIn) throw failure("not_loaded", "in a browser, `await load()` comes first", 503);
  binding.initSync({ module: compiledNow() });
  started = true;
  return binding;
}
