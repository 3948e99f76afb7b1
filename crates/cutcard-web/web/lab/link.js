// A set-up as the fragment of a link: `v=2&tool=hand&rule.decks=2`. Defaults are left out.

import { upgrade } from "./first-links.js";
import { SETTINGS } from "./settings.js";

/** @import { Key, Setup } from "./settings.js" */

const VERSION = "2";
const RULE = "rule.";
const KEYS = /** @type {Key[]} */ (Object.keys(SETTINGS));

/** @param {Setup} setup */
export function toLink(setup) {
  const changed = KEYS.filter((key) => setup[key] !== SETTINGS[key].initial);
  const entries = [
    ...changed.map((key) => [key, setup[key]]),
    ...Object.entries(setup.rules).map(([key, value]) => [RULE + key, ruleText(value)]),
  ];
  return entries.length ? String(new URLSearchParams([["v", VERSION], ...entries])) : "";
}

/**
 * The set-up of a link, and what in the link could not be used.
 * @param {string} fragment
 */
export function fromLink(fragment) {
  const initial = Object.fromEntries(KEYS.map((key) => [key, SETTINGS[key].initial]));
  const setup = /** @type {Setup} */ ({ ...initial, rules: {} });
  const given = new URLSearchParams(fragment);
  if (given.get("v") === "1") upgrade(given);
  else if ((given.get("v") ?? VERSION) !== VERSION) {
    return { setup, fault: "This link is from a newer cutcard, so the lab starts afresh." };
  }
  given.delete("v");
  const unknown = [];
  for (const [name, value] of given) {
    const key = KEYS.find((key) => key === name);
    if (name.startsWith(RULE)) setup.rules[name.slice(RULE.length)] = ruleValue(value);
    else if (key && allows(key, value)) setup[key] = value;
    else unknown.push(name);
  }
  const names = unknown.join(", ").slice(0, 200);
  return { setup, fault: names && `Part of this link could not be used: ${names}.` };
}

/** @param {Key} key @param {string} value */
const allows = (key, value) => SETTINGS[key].options?.some(([known]) => known === value) ?? true;

/** @param {unknown} value */
function ruleText(value) {
  if (Array.isArray(value)) return `[${value}]`;
  return typeof value === "object" ? JSON.stringify(value) : String(value);
}

/** @param {string} text */
function ruleValue(text) {
  if (text.startsWith("{")) {
    try {
      return JSON.parse(text);
    } catch {
      // The server says what is wrong with it, as with any other value.
      return text;
    }
  }
  if (text === "true" || text === "false") return text === "true";
  return /^\[.*\]$/.test(text) ? text.slice(1, -1).split(",") : text;
}
