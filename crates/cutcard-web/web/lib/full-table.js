// The way on from a full table.

import { ensurePlayer, me } from "./account.js";
import { once } from "./api.js";

/**
 * Goes to sit at a table with the same rules. The house opens one if it must.
 * @param {string} table
 */
export async function goToTableLike(table) {
  const isNew = me.value === null;
  await ensurePlayer();
  const { id } = await once("post", `/tables/${table}/like`);
  location.assign(`/table/${id}?sit${isNew ? "=new" : ""}`);
}
