// Opening a table or changing one, with its edges worked out as the rules are edited.

import { FormDialog } from "../components/dialog.js";
import { Figure } from "../components/figures.js";
import { Field } from "../components/form.js";
import { RulesEditor } from "../components/rules-editor.js";
import { toast } from "../components/toast.js";
import { ApiError, api } from "../lib/api.js";
import { classes, html, useRef, useState } from "../lib/html.js";
import { percent } from "../lib/money.js";
import { changedRules, describeChanges, describeWaiting, sideBetsOfAny } from "../lib/rules.js";
import { order } from "./access.js";

/** @typedef {Schema<"CheckedRules">} Checked */
/** @typedef {Schema<"View">} View */
/** @typedef {keyof typeof SETTINGS} Setting */

const SETTINGS = {
  name: "name",
  pace: "pace",
  bet_seconds: "seconds to bet",
  turn_seconds: "seconds for a move",
};

const PACES = [
  ["normal", "As a dealer deals"],
  ["fast", "Twice as fast"],
  ["instant", "No pauses"],
];

const TIMER = { type: "number", min: 1, max: 86_400, placeholder: "Only if shared" };

/** @param {View} view */
const comingRules = ({ next_rules, rules }) => next_rules ?? rules;

/** @param {View} view @param {Partial<Record<Setting, unknown>>} settings */
const differing = (view, settings) =>
  /** @type {Setting[]} */ (Object.keys(SETTINGS)).filter((key) => view[key] !== settings[key]);

/** @param {View} before @param {View} after */
const describeSettings = (before, after) =>
  [
    ...(before.status === after.status ? [] : [`it is ${after.status}`]),
    ...differing(before, after).map((key) => `${SETTINGS[key]} ${after[key] ?? "not set"}`),
    ...describeChanges(comingRules(before), comingRules(after)),
  ].join("; ");

/**
 * Changes the table of `view`, or opens a new one.
 * @param {{view?: View, onClose: () => void}} props
 */
export function SettingsDialog({ view: live, onClose }) {
  // The table plays on, and must not redraw what is being typed.
  const view = useRef(live).current;
  const initial = view && comingRules(view);
  const seen = useRef(view);
  const [rules, setRules] = useState(/** @type {object} */ (initial ?? {}));
  const [pace, setPace] = useState(/** @type {string} */ (view?.pace ?? "normal"));
  const [checked, setChecked] = useState(/** @type {Checked | null} */ (null));
  const first = useRef(checked);
  first.current ??= checked;

  /** @param {Record<string, string>} fields */
  async function save({ name, bet_seconds, turn_seconds }) {
    const seconds = (/** @type {string} */ typed) => (typed ? Number(typed) : null);
    const timers = { bet_seconds: seconds(bet_seconds), turn_seconds: seconds(turn_seconds) };
    const settings = { name, pace, ...timers };
    if (view) return change(view, settings);
    const { id } = await order("post", "/tables", { ...settings, rules });
    location.assign(`/pit/tables/${id}`);
  }

  /**
   * Sends only what was changed here, and only for the table as the pit boss last saw it.
   * @param {View} opened
   * @param {Record<Setting, unknown>} settings
   */
  async function change(opened, settings) {
    const path = `/tables/${opened.id}`;
    const changes = {
      ...Object.fromEntries(differing(opened, settings).map((key) => [key, settings[key]])),
      rules: changedRules(comingRules(opened), rules),
      version: seen.current?.version,
    };
    try {
      toast(["Saved.", ...describeWaiting(await order("patch", path, changes))].join(" "));
      onClose();
    } catch (error) {
      if (!(error instanceof ApiError && error.code === "stale")) throw error;
      const now = await api.get(path);
      const meanwhile = describeSettings(seen.current ?? opened, now);
      seen.current = now;
      throw new Error(
        `The table was changed meanwhile: ${meanwhile}. Save again to add your changes.`,
      );
    }
  }
  /** @type {import("../components/rules-editor.js").Listener} */
  const onChange = (_, answer) => setChecked(answer);
  return html`<${FormDialog} wide title=${view ? "Rules and settings" : "Open a table"} onClose=${onClose}
    submit=${view ? "Save changes" : "Open the table"} onSubmit=${save}>
    <${Edges} checked=${checked} before=${first.current} />
    <div class="grid table-settings">
      <${Field} label="Name" name="name" required maxlength="40" autocomplete="off" defaultValue=${view?.name} />
      <${Field} label="Pace" options=${PACES} value=${pace} onValue=${setPace} />
      <${Field} label="Seconds to bet" name="bet_seconds" ...${TIMER} defaultValue=${view?.bet_seconds} />
      <${Field} label="Seconds for a move" name="turn_seconds" ...${TIMER} defaultValue=${view?.turn_seconds} />
    </div>
    <${RulesEditor} initial=${initial} onDraft=${setRules} onChange=${onChange} />
  <//>`;
}

/**
 * The house's edge on each bet, beside what it was when the dialog opened.
 * @param {{checked: Checked | null, before: Checked | null}} props
 */
function Edges({ checked, before }) {
  const offered = sideBetsOfAny([before, checked].flatMap((answer) => answer?.rules ?? []));
  const bets = [{ key: "ante", title: "House edge" }, ...offered];
  return html`<div class="house-edges stack tight" role="status" aria-label="Edges">
    <dl class="stats">
      ${bets.map(({ key, title }) => {
        const [now, was] = [checked, before].map((answer) => answer?.odds[key]);
        const [shown, earlier] = [now, was].map((odds) => (odds ? percent(-odds.ev) : "–"));
        return html`<${Figure} label=${title} note=${was && shown !== earlier && `was ${earlier}`}>
          <span class=${classes(now && now.ev > 0 && "loss")}>${shown}</span>
        <//>`;
      })}
    </dl>
    ${checked?.warnings.map((warning) => html`<p class="notice bad">${warning}</p>`)}
  </div>`;
}
