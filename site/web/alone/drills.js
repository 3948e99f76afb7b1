// The drills' calls. Their indices take seconds to work out, so they are kept for the next page.

import { persisted } from "../lib/store.js";
import { lab } from "./line.js";

/** Another release may find other indices. */
const RELEASE = import.meta.url;
const kept = persisted("indices", { release: "", indices: "" });

/** @param {import("./reply.js").Call} call @param {AbortSignal} signal */
export async function askDrills(call, signal) {
  const indices = kept.value.release === RELEASE ? kept.value.indices : undefined;
  const reply = await lab.ask({ ...call, indices }, signal);
  if (reply.indices) kept.set({ release: RELEASE, indices: reply.indices });
  return reply;
}
