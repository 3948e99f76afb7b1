// Opening a table or changing one, with its edges worked out as the rules are edited.

import { Dialog } from "../components/dialog.js";
import { Figure } from "../components/figures.js";
import { Field, Form } from "../components/form.js";
import { RulesEditor } from "../components/rules-editor.js";
import { toast } from "../components/toast.js";
import { classes, html, useRef, useState } from "../lib/html.js";
import { percent } from "../lib/money.js";
import { SIDE_BETS } from "../lib/rules.js";
import { order } from "./access.js";

/** @typedef {Schema<"CheckedRules">} Checked */

const PACES = [
  ["normal", "As a dealer deals"],
  ["fast", "Twice as fast"],
  ["instant", "No pauses"],
];

const TIMER = { type: "number", min: 1, max: 86_400, placeholder: "Only if shared" };

/**
 * Changes the table of `view`, or opens a new one.
 * @param {{view?: Schema<"View">, onClose: () => void}} props
 */
export function SettingsDialog({ view: live, onClose }) {
  // The table plays on, and must not redraw what is being typed.
  const view = useRef(live).current;
  const initial = view?.next_rules ?? view?.rules;
  const [rules, setRules] = useState(/** @type {object} */ (initial ?? {}));
  const [pace, setPace] = useState(/** @type {string} */ (view?.pace ?? "normal"));
  const [checked, setChecked] = useState(/** @type {Checked | null} */ (null));
  const first = useRef(checked);
  first.current ??= checked;

  /** @param {Record<string, string>} fields */
  async function save({ name, bet_seconds, turn_seconds }) {
    const seconds = (/** @type {string} */ typed) => (typed ? Number(typed) : null);
    const timers = { bet_seconds: seconds(bet_seconds), turn_seconds: seconds(turn_seconds) };
    const settings = { name, rules, pace, ...timers };
    if (!view)
      return location.assign(`/pit/tables/${(await order("post", "/tables", settings)).id}`);
    const { next_rules } = await order("patch", `/tables/${view.id}`, settings);
    toast(next_rules ? "Saved. The rules wait for the next round or shoe." : "Saved.");
    onClose();
  }
  /** @type {import("../components/rules-editor.js").Listener} */
  const onChange = (_, answer) => setChecked(answer);
  return html`<${Dialog} wide title=${view ? "Rules and settings" : "Open a table"} onClose=${onClose}>
    <${Form} submit=${view ? "Save changes" : "Open the table"} onSubmit=${save}>
      <${Edges} checked=${checked} before=${first.current} />
      <div class="grid table-settings">
        <${Field} label="Name" name="name" required maxlength="40" autocomplete="off" defaultValue=${view?.name} />
        <${Field} label="Pace" options=${PACES} value=${pace} onValue=${setPace} />
        <${Field} label="Seconds to bet" name="bet_seconds" ...${TIMER} defaultValue=${view?.bet_seconds} />
        <${Field} label="Seconds for a move" name="turn_seconds" ...${TIMER} defaultValue=${view?.turn_seconds} />
      </div>
      <${RulesEditor} initial=${initial} onDraft=${setRules} onChange=${onChange} />
    <//>
  <//>`;
}

/**
 * The house's edge on each bet, beside what it was when the dialog opened.
 * @param {{checked: Checked | null, before: Checked | null}} props
 */
function Edges({ checked, before }) {
  const bets = /** @type {const} */ ([{ key: "ante", title: "House edge" }, ...SIDE_BETS]);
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
