// Luck apart from skill, over the player's latest rounds at this table.

import { Dialog } from "../components/dialog.js";
import { Failure, Field } from "../components/form.js";
import { useApi } from "../lib/hooks.js";
import { link } from "../lib/host.js";
import { html } from "../lib/html.js";
import { cents, signed, tone } from "../lib/money.js";
import { plural } from "../lib/plural.js";
import { mistakeInWords, remarkInWords } from "./advice.js";
import { Preference } from "./dialogs.js";
import { coachCorrects, coachCounts, coachLevel, useLearner } from "./preferences.js";

/** @param {import("./toolbar.js").DialogProps} props */
export function ReviewDialog({ session, onClose }) {
  const learner = useLearner();
  const { data, error } = useApi(`${session.path}/review`, { body: learner });
  const count = learner.player ? "My player file" : `${learner.count ?? "Hi-Lo"} and its indices`;
  const levels = [
    ["basic", "Basic strategy"],
    ["own", count],
    ["perfect", "Perfect memory of every card"],
  ];
  return html`
    <${Dialog} title="Review" onClose=${onClose}>
      <${Failure} error=${error} />
      ${
        data
          ? html`
              <${Review} review=${data} />
            `
          : !error &&
            html`
              <p class="muted">Going over your rounds…</p>
            `
      }
      <${Field}
        label="Judge my moves by"
        value=${learner.level}
        options=${levels}
        onValue=${(/** @type {string} */ level) => coachLevel.set(level)}
      />
      <div>
        <${Preference} label="Speak up after a mistake" store=${coachCorrects} />
        <${Preference} label="Show the count" store=${coachCounts} />
      </div>
      <p class="hint">The coach knows only the cards that you could have seen. Choose your count or player file in <a href=${link("/learn")}>Learn</a>.</p>
    <//>
  `;
}

/** @param {{review: Schema<"Review">}} props */
function Review({ review: { rounds, decisions, mistakes, remarks, net, expected, errors } }) {
  if (rounds === 0)
    return html`
      <p class="notice">Finish a round, and its review will be here.</p>
    `;
  const [byStrategy, byErrors] = [expected, -errors].map((amount) => Math.round(amount * 100));
  /** @type {[string, number][]} Luck takes up the rounding, so that the column adds up. */
  const lines = [
    ["Your strategy expected", byStrategy],
    ["Your mistakes", byErrors],
    ["Luck", cents(net) - byStrategy - byErrors],
    ["Your result", cents(net)],
  ];
  return html`
    <p class="muted">
      ${plural(rounds, "round")}, ${plural(decisions, "decision")}, ${plural(mistakes.length, "mistake")}.
    </p>
    <table class="review">
      <tbody>
        ${lines.map(
          ([name, amount]) => html`
            <tr>
              <th scope="row">${name}</th>
              <td class="number ${tone(amount)}">${signed(amount)}</td>
            </tr>
          `,
        )}
      </tbody>
    </table>
    <${Moves} moves=${mistakes} inWords=${mistakeInWords} />
    ${
      remarks.length > 0 &&
      html`<details>
        <summary>${plural(remarks.length, "remark")} on the cards seen</summary>
        <${Moves} moves=${remarks} inWords=${remarkInWords} />
      </details>`
    }
  `;
}

/** @param {{moves: Schema<"PlayMistake">[], inWords: (move: Schema<"PlayMistake">) => string}} props */
function Moves({ moves, inWords }) {
  return (
    moves.length > 0 &&
    html`<ol class="plain log stack tight">
      ${moves.toReversed().map((move) => html`<li><span class="muted">Round ${move.round}:</span> ${inWords(move)}</li>`)}
    </ol>`
  );
}
