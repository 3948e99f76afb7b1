// How this browser's player likes the table.

import { kept } from "../lib/store.js";

export const sound = kept("sound", false);
export const quickPace = kept("quick-pace", false);
export const coachCorrects = kept("coach-corrects", true);
export const coachCounts = kept("coach-counts", false);

const coachAtHouseTables = kept("coach-at-house-tables", false);
const coachAtPractice = kept("coach-at-practice", true);

/**
 * Whether the coach stands by.
 * @param {boolean} practice
 */
export const coachShown = (practice) => (practice ? coachAtPractice : coachAtHouseTables);
