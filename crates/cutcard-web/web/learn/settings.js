// What the learner may choose about a drill.

import { Field, Switch } from "../components/form.js";
import { html } from "../lib/html.js";
import { hasHands, useSettings } from "./learner.js";

/** @import { Settings } from "./learner.js" */

const TRAYS = ["true-count", "betting"];

/** @type {{key: keyof Settings, label: string, drills?: string[], options?: [string | number, string][]}[]} */
const SETTINGS = [
  {
    key: "hands",
    label: "Hands",
    drills: ["strategy"],
    options: [
      ["", "All hands"],
      ["hard", "Hard totals"],
      ["soft", "Soft totals"],
      ["pairs", "Pairs"],
      ["free", "Free hands"],
      ["doubled", "Doubled hands"],
    ],
  },
  {
    key: "speed",
    label: "Cards a second",
    drills: ["running-count"],
    options: [[0, "At my own pace"], ...numbers(0.5, 1, 1.5, 2, 2.5, 3, 4, 6)],
  },
  {
    key: "cards",
    label: "Cards in a run",
    drills: ["running-count"],
    options: numbers(6, 12, 26, 52, 104, 208),
  },
  {
    key: "atOnce",
    label: "Cards at once",
    drills: ["running-count"],
    options: numbers(1, 2, 3, 4),
  },
  { key: "trayOnly", label: "Judge the decks from the tray", drills: TRAYS },
  { key: "marks", label: "Mark the decks on the tray", drills: ["decks", ...TRAYS] },
  { key: "moveOn", label: "Move on when I am right" },
];

/**
 * @param {number[]} values
 * @returns {[number, string][]}
 */
function numbers(...values) {
  return values.map((value) => [value, String(value)]);
}

/** @param {{report: import("./learner.js").Report}} props */
export function SettingsPanel({ report }) {
  const [{ drill }, [settings, change]] = [report, useSettings(report)];
  return SETTINGS.filter(({ drills }) => drills?.includes(drill) ?? true).map(
    ({ key, label, options: all }) => {
      const options = all?.filter(([value]) => key !== "hands" || hasHands(report, `${value}`));
      /** @param {string | boolean} value */
      const onValue = (value) =>
        change({ [key]: typeof settings[key] === "number" ? Number(value) : value });
      return options
        ? html`<${Field} ...${{ label, options, onValue }} value=${settings[key]} />`
        : html`<${Switch} ...${{ label, onValue }} checked=${settings[key]} />`;
    },
  );
}
