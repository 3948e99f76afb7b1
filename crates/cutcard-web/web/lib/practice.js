import { ensurePlayer, me } from "./account.js";
import { once } from "./api.js";
import { ALONE, link } from "./host.js";

/**
 * Opens a practice table, and goes to sit at it.
 * @param {object} [rules] any keys; the rest have their defaults
 */
export async function openPractice(rules) {
  const isNew = !ALONE && me.value === null;
  await ensurePlayer();
  const { id } = await once("post", "/practice", { name: "Practice table", rules });
  location.assign(link(`/table/${id}?sit${isNew ? "=new" : ""}`));
}
