// The answers to the dealer's question.

import { FormDialog } from "../components/dialog.js";
import { Field } from "../components/form.js";
import { toastError } from "../components/toast.js";
import { me } from "../lib/account.js";
import { ApiError, sentence, sleep } from "../lib/api.js";
import { classes, html, useState } from "../lib/html.js";
import { plainNumber, brief, cents } from "../lib/money.js";
import { useHint, withSign } from "./advice.js";
import { cover, isPractice } from "./cashier.js";
import { EarlyControls } from "./early-controls.js";
import { ANSWERS, MOVES, labelOf } from "./moves.js";
import { pressing } from "./pressing.js";
import { ownSeat, ownSeats } from "./session.js";

/** @import { View } from "../felt/fold.js" */
/** @typedef {Schema<"Move">} Move */
/** @typedef {Schema<"Prompt">} Prompt */

/** The buttons rest this long after an answer, so that a bounce cannot answer the next prompt. */
const REST = 250;

/** @param {import("./dock.js").TableProps & {prompt?: Prompt}} props */
export function MoveControls({ session, view, prompt }) {
  const [answered, setAnswered] = useState({ turn: 0, resting: false });
  const [lessOn, setLessOn] = useState(0);
  const open = prompt && !answered.resting && prompt.turn !== answered.turn ? prompt : undefined;

  /** @param {Prompt} prompt @param {Move} move @param {string} [amount] */
  async function answer(prompt, move, amount) {
    const { seat, turn } = prompt;
    setAnswered({ turn, resting: true });
    const send = async () => {
      await cover(session, seat, fullStake(view, prompt, move));
      await session.send({ type: move, seat, turn, amount });
    };
    try {
      await Promise.all([session.inTurn(send), sleep(REST)]);
      setAnswered({ turn, resting: false });
    } catch (error) {
      setAnswered({ turn: 0, resting: false });
      if (!(error instanceof ApiError && error.code === "stale")) throw error;
    }
  }

  const waiting =
    !prompt && !answered.resting && ownSeats(view).find(({ early }) => early.length > 0);
  if (waiting)
    return html`<${EarlyControls} key="${view.round} ${waiting.seat}" ...${{ session, view }} own=${waiting} />`;

  const moves = ANSWERS[prompt?.question ?? "play"];
  const partial = moves.find(
    (move) => move === "insure" || (move === "double" && view.rules.double_for_less),
  );
  /** @param {Move} move @param {(open: Prompt) => unknown} onPress */
  const whenOpen = (move, onPress) =>
    open
      ? pressing(() => onPress(open), whyBlocked(view, open, move))
      : { "aria-disabled": true, title: "It is not your turn." };
  /** @param {Move} move */
  const moveButton = (move) => html`
    <${MoveButton}
      key=${move}
      ...${{ view, prompt, move }}
      ...${whenOpen(move, (open) => answer(open, move).catch(toastError))}
    />
  `;
  /** @param {Move} move */
  const lessButton = (move) => html`
    <button
      class="button move for-less"
      aria-label="${MOVES[move].label} for less"
      ...${whenOpen(move, ({ turn }) => setLessOn(turn))}
    >
      For less
    </button>
  `;
  const asksAmount = prompt && partial && lessOn === prompt.turn;
  return html`
    <div class="controls moves">
      ${moves.map(moveButton)} ${partial && lessButton(partial)}
      ${
        asksAmount &&
        html`
          <${AmountDialog}
            label=${MOVES[partial].label}
            most=${fullStake(view, prompt, partial)}
            onSubmit=${(/** @type {{amount: string}} */ { amount }) => answer(prompt, partial, plainNumber(amount))}
            onClose=${() => setLessOn(0)}
          />
        `
      }
    </div>
  `;
}

/** @param {{view: View, prompt?: Prompt, move: Move}} props */
function MoveButton({ view, prompt, move, ...rest }) {
  const { keys } = MOVES[move];
  const hand = prompt && handOf(view, prompt);
  const label = labelOf(move, view.rules, { doubles: hand?.doubles, free: prompt?.free });
  const stake = prompt ? stakeShown(view, prompt, move) : 0;
  const advice = useHint(prompt);
  const worth = advice?.values[move] === undefined ? "" : withSign(advice.values[move], 3);
  const look = classes(
    "button move",
    prompt?.free?.includes(move) && "on-the-house",
    advice?.play === move && "best",
  );
  return html`
    <button class=${look} data-move=${move} aria-keyshortcuts=${keys} ...${rest}>
      ${label}
      <small aria-hidden="true">
        <kbd>${keys}</kbd>
        ${stake !== 0 && brief(stake)}
      </small>
      ${
        worth &&
        html`
          <span class="worth" title="Expected gain, in bets">${worth}</span>
        `
      }
    </button>
  `;
}

/** @param {{label: string, most: number, onSubmit: () => unknown, onClose: () => void}} props */
const AmountDialog = ({ label, most, onSubmit, onClose }) => html`
  <${FormDialog} title="${label} for less" aboutTheHand onClose=${onClose}
    submit=${label} onSubmit=${onSubmit}>
    <${Field}
      label="Amount"
      name="amount"
      hint="Up to ${brief(most)}"
      inputmode="decimal"
      autofocus
      required
    />
  <//>
`;

/** @param {View} view @param {Prompt} prompt */
const handOf = (view, { seat, hand }) => ownSeat(view, seat)?.hands[hand];

/**
 * The most that a move can put down.
 * @param {View} view
 * @param {Prompt} prompt
 * @param {Move} move
 */
function fullStake(view, prompt, move) {
  const [ante, hand] = [cents(ownSeat(view, prompt.seat)?.wager?.ante), handOf(view, prompt)];
  if (prompt.free?.includes(move)) return 0;
  if (move === "insure") return Math.floor(ante / 2);
  if (move === "double" && hand?.doubles) return cents(hand.bet);
  return move === "double" || move === "split" ? ante : 0;
}

/**
 * Whether the balance makes up what the seat lacks for a move's full stake.
 * @param {View} view
 * @param {Prompt} prompt
 * @param {Move} move
 */
const affords = (view, prompt, move) =>
  isPractice(view) ||
  cents(ownSeat(view, prompt.seat)?.chips) + cents(view.room ? 0 : me.value?.balance) >=
    fullStake(view, prompt, move);

/**
 * Why a move cannot be made, if it cannot.
 * @param {View} view
 * @param {Prompt} prompt
 * @param {Move} move
 */
function whyBlocked(view, prompt, move) {
  const refusal = prompt.unavailable[move];
  if (refusal?.error !== "insufficient_chips") return refusal ? sentence(refusal.message) : false;
  return !affords(view, prompt, move) && sentence(refusal.message);
}

/**
 * What a move puts down, or below nothing what a rescue gives up.
 * @param {View} view
 * @param {Prompt} prompt
 * @param {Move} move
 */
function stakeShown(view, prompt, move) {
  if (whyBlocked(view, prompt, move)) return 0;
  const hand = handOf(view, prompt);
  if (move === "surrender" && hand?.doubles) {
    const ante = cents(ownSeat(view, prompt.seat)?.wager?.ante);
    return -Math.ceil(ante / 2) - Math.ceil((cents(hand.bet) - ante) / 2);
  }
  return affords(view, prompt, move) ? fullStake(view, prompt, move) : cents(prompt.stakes[move]);
}
