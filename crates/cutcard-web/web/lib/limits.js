// The limits that players set for themselves, in words.

import { money } from "./money.js";

/** @param {Schema<"Limits">} limits */
export const limitsInWords = ({ loss, minutes }) =>
  `${loss ? `a loss limit of ${money(loss)}` : "no loss limit"} and ${minutes ? `a time limit of ${minutes} min` : "no time limit"}`;
