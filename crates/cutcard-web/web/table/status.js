// What the dock says is going on.

import { inRound, isAwaited } from "../felt/fold.js";
import { spokenTotal } from "../felt/narration.js";
import { betName, evenLabel, netOf, outcomesOf } from "../felt/results.js";
import { sentence } from "../lib/api.js";
import { rankName } from "../lib/cards.js";
import { brief, signed, tone } from "../lib/money.js";
import { someNames } from "../lib/room.js";
import { capitalised } from "../lib/rules.js";
import { bestSeat } from "./cashier.js";
import { ownSeat, ownSeats, ownWaiter } from "./session.js";
import { limitsOn } from "./stakes.js";

/** @import { View } from "../felt/fold.js" */
/** @import { Bets } from "./bets.js" */
/** @typedef {{headline: string, detail?: string, look?: string}} Status */

/**
 * @param {View} view
 * @param {Bets} bets
 * @param {Schema<"Prompt"> | undefined} prompt the player's own
 * @param {boolean} broke
 * @returns {Status}
 */
export function statusOf(view, bets, prompt, broke) {
  if (prompt) return question(view, prompt);
  const onTheSide = sidelined(view);
  if (onTheSide) return onTheSide;
  if (inRound(view)) return othersPlaying(view);
  if (view.status === "paused")
    return {
      headline: view.room ? "The host has paused the room" : "The pit boss has paused this table",
    };
  const result = resultOf(view);
  if (view.room) return betweenHands(view, bets, result);
  if (view.status !== "open") return { headline: "This table is closed", detail: result?.headline };
  if (broke) {
    const detail = "A top-up is free, and goes on your record.";
    return { headline: "You cannot cover the least bet", detail };
  }
  return result ?? betting(view, bets);
}

/**
 * Why the player takes no part, if that needs saying.
 * @param {View} view
 * @returns {Status | undefined}
 */
function sidelined(view) {
  const [own, waiter] = [ownSeats(view), ownWaiter(view)];
  if (view.status === "closed") return undefined;
  if (own.some(({ out }) => out))
    return { headline: "You are out", detail: "Stay and watch the finish." };
  if (own.some(({ away }) => away)) {
    const detail = view.room ? "You bet the least and stand." : "Nobody waits for you.";
    const result = inRound(view) ? undefined : resultOf(view);
    return result
      ? { ...result, detail: `You are away. ${detail}` }
      : { headline: "You are away", detail };
  }
  if (waiter) {
    const ahead = view.queue.indexOf(waiter);
    const detail = ahead > 0 ? `${ahead} ahead of you.` : "The next seat is yours.";
    return { headline: "You are in the queue", detail };
  }
  if (own.length > 0 || view.room || bestSeat(view) || view.status === "closing") return undefined;
  const detail =
    view.queue.length > 0 ? `${view.queue.length} in the queue.` : "Nobody is in the queue.";
  return { headline: "This table is full", detail };
}

/** @param {View} view @param {Bets} bets @param {Status} [result] @returns {Status} */
function betweenHands(view, bets, result) {
  /** @param {string} next */
  const then = (next) => (result ? { ...result, detail: `${next}.` } : { headline: next });
  if (view.status !== "open") return then("That was this table's last hand");
  if (view.room?.held) return then("The last hand starts when every table is ready");
  if (!bets.target) return { headline: "You are watching" };
  if (ownSeats(view).some(({ ready }) => ready)) return betting(view, bets);
  const next = view.round + 1 === view.room?.hands ? "Place your last bet" : "Place your next bet";
  return result ? then(next) : betting(view, bets);
}

/** @param {View} view @param {Schema<"Prompt">} prompt @returns {Status} */
function question(view, { seat, hand: index, question }) {
  const hands = ownSeat(view, seat)?.hands ?? [];
  const where = [
    ownSeats(view).length > 1 && `Seat ${seat}`,
    hands.length > 1 && `Hand ${index + 1} of ${hands.length}`,
  ].flatMap((part) => part || []);
  const upcard = rankName(view.dealer.cards[0] ?? "");
  const hand = `${spokenTotal(hands[index])} against the dealer's ${upcard}.`;
  const [headline, detail] = {
    play: ["Your turn", hands[index].doubles ? `Doubled to ${hand}` : sentence(hand)],
    insurance: ["Insurance?", "It pays 2 to 1 if the dealer has blackjack."],
    even_money: ["Even money?", "Be paid 1 to 1 now, whatever the dealer holds."],
    early_surrender: ["Surrender early?", `Half your bet buys you out of ${hand}`],
  }[question];
  return { headline, detail: [...where, detail].join(" · "), look: "asking" };
}

/** @param {View} view @returns {Status} */
function othersPlaying(view) {
  const asked = view.seats.filter(({ seat }) =>
    view.prompts.some((prompt) => prompt.seat === seat),
  );
  const own = ownSeats(view).find(({ early }) => early.length > 0);
  const advice = own?.sealed ? "Your move is in." : "You can choose your move now.";
  if (asked.length > 0)
    return { headline: `Waiting for ${playersIn(asked)}`, detail: own && advice };
  const dealersTurn = view.phase === "dealer_turn" || view.phase === "resolving";
  return { headline: dealersTurn ? "The dealer plays" : "Dealing" };
}

/** @param {View["seats"]} seats */
const playersIn = (seats) => someNames([...new Set(seats.map(({ player }) => player))]);

/** @param {View} view @returns {Status | undefined} */
function resultOf(view) {
  const seats = ownSeats({ ...view, seats: [...view.seats, ...(view.departed ?? [])] }).filter(
    ({ results }) => results.length > 0,
  );
  if (seats.length === 0) return undefined;
  const net = netOf(seats.flatMap(({ results }) => results));
  const outcomes = seats.flatMap((seat) => outcomesOf(seat, view));
  const explained = outcomes.map((outcome) => {
    const { name, reason, net, hand } = outcome;
    const label = hand === undefined ? `${name}: ${reason}` : capitalised(reason);
    return outcomes.length > 1
      ? `${label} (${net === 0 ? evenLabel(outcome).toLowerCase() : signed(net, brief)})`
      : label;
  });
  const even = outcomes.length > 1 ? "You break even" : evenLabel(outcomes[0]);
  const headline = net === 0 ? even : `You ${net > 0 ? "win" : "lose"} ${brief(Math.abs(net))}`;
  return { headline, detail: explained.join(" · "), look: tone(net) };
}

/** @param {View} view @param {Bets} bets @returns {Status} */
function betting(view, bets) {
  const { target, shortfall } = bets;
  if (!target) return { headline: "You are watching", detail: "Choose any free seat to play." };
  if (ownSeats(view).every(({ ready }) => ready)) {
    const slow = view.seats.filter(isAwaited);
    return { headline: slow.length ? `Waiting for ${playersIn(slow)}` : "Waiting for a bet" };
  }
  const limits = limitsOn(view.rules, target.circle).map(brief).join(" to ");
  const seat = ownSeats(view).length > 1 ? `Seat ${target.seat} · ` : "";
  return {
    headline: target.circle === "ante" ? "Place your bet" : betName(view.rules, target.circle),
    detail:
      shortfall ||
      `${seat}Pick chips, from ${limits}.${view.room ? " Bets are hidden until the deal." : ""}`,
  };
}
