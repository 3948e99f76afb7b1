// How this browser's player likes the coach.

import { course } from "../lib/course.js";
import { persisted, useStore } from "../lib/store.js";

export const coachCorrects = persisted("coach-corrects", true);
export const coachCounts = persisted("coach-counts", false);
export const coachLevel = persisted("coach-level", "basic");

/** What the coach is told about the learner. */
export function useLearner() {
  const [level, { count, player }] = [useStore(coachLevel), useStore(course)];
  return { level, count, player };
}

const coachAtHouseTables = persisted("coach-at-house-tables", false);
const coachAtPractice = persisted("coach-at-practice", true);

/**
 * Whether the coach stands by.
 * @param {boolean} practice
 */
export const coachShown = (practice) => (practice ? coachAtPractice : coachAtHouseTables);
