// Asking the house for a table, and going to sit at it.

import { ensurePlayer, me } from "./account.js";
import { once } from "./api.js";
import { ALONE, link } from "./host.js";

/** @param {string} route one that answers with a table @param {object} [body] */
async function goToSit(route, body) {
  const isNew = !ALONE && me.value === null;
  await ensurePlayer();
  const { id } = await once("post", route, body);
  location.assign(link(`/table/${id}?sit${isNew ? "=new" : ""}`));
}

/** @param {object} [rules] any keys; the rest have their defaults */
export const openPractice = (rules) => goToSit("/practice", { name: "Practice table", rules });

/** @param {string} table a full one, whose rules are wanted */
export const goToTableLike = (table) => goToSit(`/tables/${table}/like`);
