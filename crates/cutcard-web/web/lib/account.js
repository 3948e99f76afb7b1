// Who is playing, and what they have. Every page shows the player's money from here.

import { ApiError, QUICK, api, once, sleep, token } from "./api.js";
import { Store } from "./store.js";

/** @typedef {Schema<"Profile">} Profile */

/** The player: null for a visitor, and undefined until the server has said. */
export const me = new Store(/** @type {Profile | null | undefined} */ (undefined));

/**
 * The table on this page, if there is one. While it `isBehind` the server, the money would tell a
 * result before the cards do.
 * @type {{table?: string, isBehind?: () => boolean}}
 */
export const here = {};

/** Money also moves at other tables, and by the pit boss's hand. */
const REFRESH = 2000;

const calls = { made: 0, shown: 0 };

/**
 * Asks the server for the player's name and money again.
 * @param {() => boolean} [isUnwanted] asked when the answer comes
 */
async function load(isUnwanted) {
  const [call, asked] = [++calls.made, token.value];
  try {
    const player = asked ? await api.get("/me", { timeout: QUICK }) : await recover();
    if (call < calls.shown || asked !== token.value || isUnwanted?.()) return;
    calls.shown = call;
    if (JSON.stringify(player) !== JSON.stringify(me.value)) me.set(player);
  } catch (error) {
    const isUnknown = error instanceof ApiError && error.status === 401;
    if (isUnknown && asked && asked === token.value) token.set(null);
  }
}

export const refreshMe = () => load();

/** Safari deletes a site's storage after a week away, but not the cookie that holds the token. */
async function recover() {
  const session = await api.post("/session", undefined, { timeout: QUICK }).catch((error) => {
    if (error.isTransient) throw error;
  });
  if (session && !token.value) token.set(session.token);
  return null;
}

async function keepUp() {
  // Each visit starts the cookie's life again.
  if (token.value) api.post("/session").catch(() => {});
  for (;;) {
    const isWanted = me.value === undefined || (token.value && !document.hidden);
    if (isWanted) await load(() => Boolean(me.value && here.isBehind?.()));
    await sleep(REFRESH);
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
  // A new guest would take the place of one that the cookie still holds.
  if (!token.value && me.value === undefined) await recover();
  if (!token.value) {
    arriving ??= api.post("/players", { name }).then(enter);
    await arriving.finally(() => (arriving = undefined));
  } else if (!me.value) {
    me.set(await api.get("/me"));
  }
}

/** @typedef {Schema<"Credentials">} Credentials */

/** @param {Credentials} credentials */
export async function signIn(credentials) {
  const session = await api.post("/sign-in", credentials);
  // If this fails, each table cashes the guest out once it has waited long enough.
  if (me.value && !me.value.login) await leaveEverywhere(me.value).catch(() => {});
  await enter(session);
}

/**
 * Stands a guest's open hands and gives up their seats, as nobody will come back to them.
 * @param {Profile} guest
 */
async function leaveEverywhere({ id, tables }) {
  /** @type {Schema<"LobbyTable">[]} */
  const listed = (await api.get("/tables", { timeout: QUICK })).tables;
  const seated = listed.filter(({ players }) => players?.includes(id)).map((table) => table.id);
  for (const table of new Set([...tables, ...seated, here.table ?? []].flat())) {
    /** @param {Schema<"PlayerOrder">} order */
    const send = (order) => once("post", `/tables/${table}/commands`, order);
    /** @type {Schema<"View">} */
    let view = await api.get(`/tables/${table}`, { timeout: QUICK });
    const own = view.seats.filter(({ player_id }) => player_id === id).map(({ seat }) => seat);
    for (const seat of own) view = await send({ type: "leave", seat });
    for (let asked; (asked = view.prompts.find(({ seat }) => own.includes(seat)));) {
      const { seat, turn, question } = asked;
      view = await send({ type: question === "play" ? "stand" : "decline", seat, turn });
    }
  }
}

/** @param {Credentials} credentials */
export const addLogin = (credentials) => api.post("/me/login", credentials).then(refreshMe);

export const signOut = () => api.post("/sign-out").then(() => token.set(null));

/** @param {string} name */
export const rename = (name) => api.patch("/me", { name }).then(refreshMe);

export const topUp = () => once("post", "/me/top-up").then(refreshMe);

token.subscribe(refreshMe);
keepUp();
