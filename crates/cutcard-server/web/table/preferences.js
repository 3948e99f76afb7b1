// How this browser's player likes the table.

import { course } from "../lib/course.js";
import { kept, useStore } from "../lib/store.js";

export const sound = kept("sound", false);
export const quickPace = kept("quick-pace", false);
export const coachCorrects = kept("coach-corrects", true);
export const coachCounts = kept("coach-counts", false);
export const coachLevel = kept("coach-level", "basic");

/** What the coach is told about the learner. */
export function useLearner() {
  const [level, { count, player }] = [useStore(coachLevel), useStore(course)];
  return { level, count, player };
}

const coachAtHouseTables = kept("coach-at-house-tables", false);
const coachAtPractice = kept("coach-at-practice", true);

/**
 * Whether the coach stands by.
 * @param {boolean} practice
 */
export const coachShown = (practice) => (practice ? coachAtPractice : coachAtHouseTables);
