// Who is playing.

import { ApiError, api, token } from "./api.js";
import { Store } from "./store.js";

/** The player: null for a visitor, and undefined until the server has said. */
export const me = new Store(/** @type {Schema<"Profile"> | null | undefined} */ (undefined));

const RETRY = 2000;

let latestCall = 0;

/** Asks the server for the player's name and money again. */
export async function refreshMe() {
  const call = ++latestCall;
  try {
    const player = token.value ? await api.get("/me") : null;
    if (call === latestCall) me.set(player);
  } catch (error) {
    if (call !== latestCall) return;
    if (error instanceof ApiError && error.status === 401) token.set(null);
    // Pages wait for the first answer, and nothing else would ask again.
    else if (me.value === undefined) setTimeout(refreshMe, RETRY);
  }
}

/** @param {{token: string}} answer */
async function enter(answer) {
  token.set(answer.token);
  me.set(await api.get("/me"));
}

export const guestName = () => `Guest ${100 + Math.floor(Math.random() * 900)}`;

/** @type {Promise<void> | undefined} The guest who is being made, so that two clicks make one. */
let arriving;

/**
 * Makes a guest of a visitor, so that nobody has to fill in a form before playing.
 * @param {string} [name]
 */
export async function ensurePlayer(name = guestName()) {
  if (!token.value) {
    arriving ??= api.post("/players", { name }).then(enter);
    await arriving.finally(() => (arriving = undefined));
  } else if (!me.value) {
    me.set(await api.get("/me"));
  }
}

/** @typedef {Schema<"Credentials">} Credentials */

/** @param {Credentials} credentials */
export const signIn = async (credentials) => enter(await api.post("/sign-in", credentials));

/** @param {Credentials} credentials */
export const addLogin = (credentials) => api.post("/me/login", credentials).then(refreshMe);

export const signOut = () => api.post("/sign-out").then(() => token.set(null));

/** @param {string} name */
export const rename = (name) => api.patch("/me", { name }).then(refreshMe);

export const topUp = () => api.post("/me/top-up").then(refreshMe);

token.subscribe(refreshMe);
refreshMe();
