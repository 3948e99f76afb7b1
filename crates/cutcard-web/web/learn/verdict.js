// The marking of an answer, and what each move was worth.

import { Icon } from "../components/icon.js";
import { classes, html, useEffect, useRef } from "../lib/html.js";
import { percent } from "../lib/money.js";
import { withMinusSigns } from "./learner.js";

/** @import { Marking, Question } from "./learner.js" */

/** @param {{marking: Marking, question: Question}} props */
export function Verdict({ marking: { right, explanation, values }, question: { choices, scene } }) {
  /** @param {string} move */
  const nameOf = (move) => choices.find(({ answer }) => answer === move)?.label.toLowerCase();
  const bet = scene.type === "hand" && scene.doubles > 0 ? "the first bet" : "the bet";
  const widest = Math.max(0.5, ...values.map(({ ev }) => Math.abs(ev)));
  const reason = useRef(/** @type {HTMLElement | null} */ (null));
  // On a small phone the reason for a mistake would be below the fold.
  useEffect(
    () => void (right || reason.current?.scrollIntoView({ block: "nearest" })),
    [explanation],
  );
  return html`<div class="verdict stack">
    <h2 class="row ${right ? "win" : "loss"}"><${Icon} name=${right ? "check" : "close"} />${right ? "Right" : "Not quite"}</h2>
    <p ref=${reason}>${withMinusSigns(explanation)}</p>
    ${
      values.length > 0 &&
      html`<table class="values">
      <caption class="hint">What each move gains on average, as a share of ${bet}</caption>
      ${values.map(
        ({ move, ev }) => html`<tr data-move=${move}>
        <th scope="row">${nameOf(move)}</th>
        <td class="bar"><i class=${classes(ev < 0 && "below")} style=${{ width: `${(50 * Math.abs(ev)) / widest}%` }} /></td>
        <td class="number">${ev > 0 && "+"}${percent(ev, 1)}</td>
      </tr>`,
      )}
    </table>`
    }
  </div>`;
}
