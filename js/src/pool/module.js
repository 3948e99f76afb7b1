// Fetches and compiles the WebAssembly module, once for this thread and all its workers.

/**
 * Node's own modules, got in a way that bundlers do not try to follow. Browsers have none.
 * @type {NodeJS.Process["getBuiltinModule"] | undefined}
 */
export const builtIn = globalThis.process?.getBuiltinModule;

/** @type {WebAssembly.Module | undefined} */
let module;
/** @type {Promise<WebAssembly.Module> | undefined} */
let fetching;

const besideThis = () => new URL("./cutcard_bg.wasm", import.meta.url);

/** The module, if it can be had without waiting, as it always can in Node. */
export function compiledNow() {
  if (builtIn) module ??= new WebAssembly.Module(builtIn("node:fs").readFileSync(besideThis()));
  return module;
}

/** @param {string | URL} [url] where a browser finds it, if not beside this file */
export async function compiled(url) {
  return compiledNow() ?? (fetching ??= download(url).finally(() => (fetching = undefined)));
}

/** @param {string | URL} url */
async function download(url = besideThis()) {
  try {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`status ${response.status}`);
    // Not `compileStreaming`, which fails on a host that does not know the file's type.
    return (module = await WebAssembly.compile(await response.arrayBuffer()));
  } catch (cause) {
    throw failure("unavailable", `cannot load ${url}: ${cause}`, 503);
  }
}

/**
 * An error of the same shape as the module's own.
 * @param {string} code
 * @param {string} message
 * @param {number} status
 */
export const failure = (code, message, status) =>
  Object.assign(new Error(message), { code, status });
