// Has the service worker keep the site for when there is no network, and takes its updates. A new
// release starts with the next visit, or at once if the player asks.

import { link } from "../lib/host.js";
import { html, render } from "../lib/html.js";
import { persisted } from "../lib/store.js";
import { house } from "./line.js";

/** @param {ServiceWorker} waiting */
function offer(waiting) {
  const place = document.querySelector(".update") ?? document.createElement("div");
  place.className = "toasts update";
  const notice = html`<div class="toast row" role="status">
    There is a new version.
    <button class="button primary small" onClick=${() => waiting.postMessage("start")}>Update</button>
    <button class="button quiet small" onClick=${() => place.remove()}>Later</button>
  </div>`;
  render(notice, document.body.appendChild(place));
}

/** @param {ServiceWorkerContainer} workers */
async function keepUpToDate(workers) {
  let isControlled = Boolean(workers.controller);
  // The files of this page's release have gone. All that the player did is stored already.
  workers.oncontrollerchange = () => {
    if (isControlled) location.reload();
    isControlled = true;
  };
  await whenLoaded();
  const script = `${link("/")}service-worker.js`;
  const registration = await workers.register(script, { updateViaCache: "none" });
  const look = () => registration.waiting && workers.controller && offer(registration.waiting);
  const follow = () => registration.installing?.addEventListener("statechange", look);
  registration.onupdatefound = follow;
  follow();
  look();
  // An app on a home screen may go for weeks without a new page.
  const check = () => document.hidden || registration.update().catch(() => {});
  document.addEventListener("visibilitychange", check);
  check();
}

/**
 * This page comes first: before the rest of the site is fetched, and before a new release takes
 * over, which Chrome may put off for minutes if the old one is still serving files.
 */
async function whenLoaded() {
  await house.ask({ method: "GET", path: "/me" });
  if (document.readyState !== "complete") await new Promise((go) => addEventListener("load", go));
}

// Plain http has no service workers. With no network, the release that is kept goes on.
if (navigator.serviceWorker) keepUpToDate(navigator.serviceWorker).catch(() => {});

/** A browser that is short of room may clear a site, unless it has been asked not to. */
const hasAsked = persisted("asked-to-persist", false);
const ask = () => hasAsked.value || navigator.storage?.persist().then(() => hasAsked.set(true));
addEventListener("click", ask, { once: true });
