// Keeps one whole release, and serves the site from it. The build puts `RELEASE` above this.

/* global RELEASE */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
/** Sites at other paths of the same host have caches too. */
const OURS = `cutcard ${worker.registration.scope} `;
const CACHE = OURS + RELEASE.folder;

/** Fails, and so leaves the release before in charge, unless the host has all of this one. */
async function keepRelease() {
  const cache = await caches.open(CACHE);
  // Some hosts add to a page, so it is known by what it loads rather than by its hash.
  for (const path of [...RELEASE.pages, "manifest.json"]) {
    const response = await fetch(path, { cache: "reload" });
    const text = await response.text();
    if (!text.includes(RELEASE.folder)) throw new Error(`${path} is of another release`);
    const headers = { "content-type": response.headers.get("content-type") ?? "text/html" };
    await cache.put(path, new Response(text, { headers }));
  }
  const files = Object.entries(RELEASE.files);
  await cache.addAll(files.map(([path, integrity]) => new Request(path, { integrity })));
}

async function takeOver() {
  const others = (await caches.keys()).filter((name) => name.startsWith(OURS) && name !== CACHE);
  await Promise.all(others.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function answer(request) {
  const { origin, pathname } = new URL(request.url);
  const address = origin + pathname.replace(/\/index\.html$/, "/");
  return (await caches.match(address, { cacheName: CACHE, ignoreVary: true })) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(keepRelease()));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));
worker.addEventListener("message", (event) => event.waitUntil(worker.skipWaiting()));
worker.addEventListener("fetch", (event) => {
  if (event.request.method === "GET") event.respondWith(answer(event.request));
});
