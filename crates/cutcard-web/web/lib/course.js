// What the learner has chosen to learn. The drills teach it, and the coach can judge by it.

import { persisted } from "./store.js";

/** The rules, and a count's name or a player file's text. */
export const course = persisted(
  "course",
  /** @type {{rules?: object, count?: string, player?: string}} */ ({}),
);
