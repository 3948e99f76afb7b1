// Runs the house. Each call is one transaction, so tabs take turns at the one bankroll, and no
// answer is shown before it is stored.

import start, { House } from "../house/cutcard.js";
import { replyOf } from "./reply.js";
import { serve } from "./serve.js";
import { inTransaction } from "./storage.js";

/** @import { Rows } from "./storage.js" */

/** The house, and the revision of the rows that it agrees with. @type {{house: House, revision: unknown} | undefined} */
let held;

/** @param {Rows} rows */
async function current(rows) {
  const revision = await rows.revision();
  if (!held || held.revision !== revision) {
    const house = new House(JSON.stringify(await rows.all()));
    held?.house.free();
    held = { house, revision };
  }
  return held;
}

/** @param {Rows} rows @param {Uint8Array} copy */
function replace(rows, copy) {
  const text = new TextDecoder().decode(copy);
  new House(text).free();
  rows.clear();
  rows.change(JSON.parse(text));
  return "";
}

serve(start, (method, path, body) =>
  inTransaction(async (rows) => {
    if (path === "/copy") {
      const text = method === "PUT" ? replace(rows, body) : JSON.stringify(await rows.all());
      return { status: 200, text };
    }
    const now = await current(rows);
    const reply = replyOf(() => now.house.answer(method, path, body));
    if (reply.status >= 500) return reply;
    const changes = JSON.parse(now.house.takeChanges());
    if (Object.keys(changes).length > 0) now.revision = rows.change(changes);
    return reply;
  }),
);
