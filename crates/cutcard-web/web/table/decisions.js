// A practice round's decisions, to take back and to make again.

import { Icon } from "../components/icon.js";
import { toastError } from "../components/toast.js";
import { spokenTotal } from "../felt/narration.js";
import { once } from "../lib/api.js";
import { rankName, totalOf } from "../lib/cards.js";
import { useApi } from "../lib/hooks.js";
import { html } from "../lib/html.js";
import { MOVES, labelOf } from "./moves.js";
import { pressing } from "./pressing.js";

/** @param {import("./dock.js").TableProps} props */
export function Decisions({ session, view }) {
  const { data } = useApi(`${session.path}/decisions`, { version: view.seq });
  /** @type {Schema<"Decision">[]} */
  const decisions = data?.decisions ?? [];
  /** @param {"undo" | "redo"} way @param {string} label @param {string} keys */
  function button(way, label, keys) {
    const go = () => session.inTurn(() => once("post", `${session.path}/${way}`)).catch(toastError);
    const possible = decisions.some(({ undone }) => undone === (way === "redo"));
    return html`
      <button
        class="button small"
        aria-label="${label} move"
        aria-keyshortcuts=${keys}
        ...${pressing(go, !possible && `There is no move to ${way}.`)}
      >
        <${Icon} name=${way} />
        <span class="label">${label}</span>
      </button>
    `;
  }
  return html`
    <section class="aid decisions" aria-label="This round's moves">
      <ol class="plain">
        ${decisions.map(({ cards, action, undone }, place) => {
          const hand =
            action === "split" ? `${rankName(cards[0])}s` : `on ${spokenTotal(totalOf(cards))}`;
          const isAgain = followsDouble(decisions[place], decisions[place - 1]);
          const text = `${isAgain ? labelOf(action, view.rules, { doubles: 1 }) : MOVES[action].deed} ${hand}`;
          return html`
            <li>
              ${
                undone
                  ? html`
                      <del>${text}</del>
                    `
                  : text
              }
            </li>
          `;
        })}
        ${
          decisions.length === 0 &&
          html`
            <li class="muted">Moves can be taken back.</li>
          `
        }
      </ol>
      <div class="row tight">${button("undo", "Undo", "Z")}${button("redo", "Redo", "Y")}</div>
    </section>
  `;
}

/**
 * Whether a decision is about the hand that doubled in the one before it.
 * @param {Schema<"Decision">} decision
 * @param {Schema<"Decision">} [before]
 */
const followsDouble = ({ seat, cards }, before) =>
  before?.action === "double" && before.seat === seat && cards.length === before.cards.length + 1;
