// The coach's corner: a hint on request, a word after a mistake, and the count.

import { Icon } from "../components/icon.js";
import { toastError } from "../components/toast.js";
import { api } from "../lib/api.js";
import { useApi } from "../lib/hooks.js";
import { html, useState } from "../lib/html.js";
import { cents, signed } from "../lib/money.js";
import { useStore } from "../lib/store.js";
import { deedOf, hint, mistakeInWords, remarkOn, useHint, withSign } from "./advice.js";
import { coachCounts, coachCorrects, useLearner } from "./preferences.js";
import { pressing } from "./pressing.js";
import { ReviewDialog } from "./review-dialog.js";
import { ownPrompt } from "./session.js";

/** @param {import("./dock.js").TableProps} props */
export function Coach(props) {
  const { session, view } = props;
  const [reviewing, setReviewing] = useState(false);
  const prompt = ownPrompt(view);
  const advice = useHint(prompt);
  // A view's number changes only once its cards are on the felt, so the coach is never ahead of them.
  const learner = useLearner();
  const latest = { version: view.seq, body: { ...learner, rounds: 1 } };
  const [corrects, counts] = [useStore(coachCorrects), useStore(coachCounts)];
  /** @type {Schema<"Review"> | null} */
  const review = useApi(corrects ? `${session.path}/review` : null, latest).data;
  /** @type {Schema<"Counts"> | undefined} */
  const count = useApi(counts ? `${session.path}/coach` : null, latest).data?.count;
  const mistake = corrects && review?.mistakes.findLast(({ round }) => round === view.round);

  async function ask() {
    const { advice } = await api.post(`${session.path}/coach`, { ...learner, seat: prompt?.seat });
    if (prompt && advice) hint.set({ turn: prompt.turn, advice });
  }
  const asking = pressing(() => ask().catch(toastError), !prompt && "Ask when it is your turn.");
  return html`
    <section class="aid coach" aria-label="Coach">
      <div class="stack tight">
        <p role="status"><${Advice} ...${{ advice, mistake, corrects }} /></p>
        ${
          counts &&
          count &&
          html`
            <${Count} ...${count} />
          `
        }
      </div>
      <div class="row tight">
        <button class="button small" aria-keyshortcuts="A" ...${asking}>
          <${Icon} name="coach" />
          Hint
        </button>
        <button class="button small" aria-haspopup="dialog" onClick=${() => setReviewing(true)}>
          Review
        </button>
      </div>
      ${
        reviewing &&
        html`
          <${ReviewDialog} ...${props} onClose=${() => setReviewing(false)} />
        `
      }
    </section>
  `;
}

/** @param {{advice?: Schema<"Advice">, mistake?: Schema<"PlayMistake">, corrects: boolean}} props */
function Advice({ advice, mistake, corrects }) {
  if (advice) {
    const worth = Math.round(advice.values[advice.play] * cents(advice.ante));
    const bets = withSign(advice.values[advice.play], 3);
    return html`<b>${deedOf(advice.play, advice)}.</b> It is worth ${signed(worth)} on average, or ${bets} bets. <span class="muted">${remarkOn(advice)}</span>`;
  }
  if (mistake)
    return html`
      <span class="loss">${mistakeInWords(mistake)}</span>
    `;
  const idle = corrects ? "The coach speaks up after a mistake." : "Ask the coach at any turn.";
  return html`
    <span class="muted">${idle}</span>
  `;
}

/** @param {Schema<"Counts">} props */
const Count = ({ system, unseen, running_count, initial_count, true_count }) => html`
  <p title="${system}, with ${unseen} cards unseen">
    Running <b>${withSign(running_count, running_count % 1 ? 1 : 0)}</b>${initial_count !== 0 && ` from ${withSign(initial_count, 0)}`} · True <b>${withSign(true_count, 1)}</b>
  </p>
`;
