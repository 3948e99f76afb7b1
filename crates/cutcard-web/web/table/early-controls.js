// Choosing a move before its turn. The house keeps it secret, and plays it when the turn comes.

import { toastError } from "../components/toast.js";
import { ApiError } from "../lib/api.js";
import { html, useEffect, useState } from "../lib/html.js";
import { ANSWERS, MOVES, labelOf } from "./moves.js";
import { pressing } from "./pressing.js";

/** @typedef {Schema<"Move">} Move */

/** @param {import("./dock.js").TableProps & {own: Schema<"SeatView">}} props */
export function EarlyControls({ session, view, own }) {
  const [chosen, setChosen] = useState(/** @type {Move | null} */ (null));
  const { seat, sealed, early, hands } = own;
  const recall = () =>
    session
      .inTurn(() => session.secrets())
      .then(
        ({ moves }) => setChosen(moves.find((move) => move.seat === seat)?.action ?? null),
        () => {},
      );
  useEffect(() => void (sealed && !chosen && recall()), [sealed]);

  /** @param {Move} move */
  function choose(move) {
    const action = move === chosen ? null : move;
    setChosen(action);
    const order = { seat, round: view.round, cards: hands[0].cards, action };
    session
      .inTurn(() => session.send({ type: "decide", ...order }))
      .catch((error) => {
        if (!(error instanceof ApiError && error.code === "stale")) toastError(error);
        recall();
      });
  }

  /** @param {Move} move */
  const blocked = (move) => !early.includes(move) && "That is not open to this hand yet.";
  return html`<div class="controls moves early" role="group" aria-label="Decide early">
    ${ANSWERS.play.map(
      (move) => html`<button
        key=${move}
        class="button move"
        data-move=${move}
        aria-keyshortcuts=${MOVES[move].keys}
        aria-pressed=${move === chosen}
        ...${pressing(() => choose(move), blocked(move))}
      >
        ${labelOf(move, view.rules, { free: own.early_free })}
        <small aria-hidden="true">${move === chosen ? "✓ chosen" : html`<kbd>${MOVES[move].keys}</kbd>`}</small>
      </button>`,
    )}
  </div>`;
}
