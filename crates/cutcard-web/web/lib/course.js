// What the learner has chosen to learn, and how far they have come. The drills teach the course,
// and the coach can judge by it.

import { persisted } from "./store.js";

/** The rules, and a count's name or a player file's text. */
export const course = persisted(
  "course",
  /** @type {{rules?: object, count?: string, player?: string}} */ ({}),
);

/** The record that the server gave back with the last answer. */
export const progress = persisted("progress", /** @type {{drills: object} | null} */ (null));
