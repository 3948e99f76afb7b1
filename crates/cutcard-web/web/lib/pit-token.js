import { persisted } from "./store.js";

/** The pit boss's token, which is kept apart from any player's in the same browser. */
export const pitToken = persisted("pit-token", /** @type {string | null} */ (null));
