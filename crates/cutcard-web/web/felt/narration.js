// Events as sentences, for the table's log and for screen readers.

import { cardName } from "../lib/cards.js";
import { brief } from "../lib/money.js";
import { describeChanges, describeWaiting } from "../lib/rules.js";
import { dealerBusts, totalStaked } from "./fold.js";
import { reactionsShown } from "./preferences.js";
import { REACTIONS } from "./reactions.js";
import { betName, resultInWords, reasonFor } from "./results.js";

/** @import { SeatView, TableEvent, View } from "./fold.js" */

/** @param {{total: number, soft: boolean}} hand */
export const spokenTotal = ({ total, soft }) => (soft && total < 21 ? `soft ${total}` : `${total}`);

/** @type {Record<Schema<"Move">, string>} */
const DEEDS = {
  hit: "hits",
  stand: "stands",
  double: "doubles",
  split: "splits",
  surrender: "surrenders",
  insure: "insures",
  even_money: "takes even money",
  decline: "declines",
};

/** @type {Record<Schema<"Departure">, string>} */
const DEPARTURES = {
  asked: "is leaving",
  idle: "is cashed out after being away",
  removed: "is removed by the pit boss",
  gave_way: "makes room for a newcomer",
  closing: "is cashed out as the table closes",
};

/**
 * What happened, or nothing where the event is not worth a sentence.
 * @param {TableEvent} event
 * @param {View} view the view after the event
 * @param {View} [before]
 * @returns {string | undefined}
 */
export function narrate(event, view, before = view) {
  const seat = "seat" in event && view.seats.find(({ seat }) => seat === event.seat);
  if (seat) return narrateSeat(event, seat, view);
  const dealerTotal = dealerBusts(view) ? "bust" : spokenTotal(view.dealer);
  const who = "player" in event && view.seats.find(({ player_id }) => player_id === event.player);
  switch (event.type) {
    case "round_started":
      return `${view.room ? `Hand ${event.round} of ${view.room.hands}` : `Round ${event.round}`} begins.`;
    case "last_hand_called":
      return "Bets are open for the last hand, at every table.";
    case "away":
      return who ? `${who.player} is away.` : undefined;
    case "back":
      return who ? `${who.player} is back.` : undefined;
    case "reacted":
      return who && reactionsShown.value
        ? `${who.player}: ${REACTIONS[event.reaction]?.words}`
        : undefined;
    case "dealer_drew":
      return view.dealer.cards.length === 1
        ? `The dealer shows the ${cardName(event.card)}.`
        : `The dealer draws the ${cardName(event.card)}: ${dealerTotal}.`;
    case "hole_card_shown":
      return `The dealer turns over the ${cardName(event.card)}: ${dealerTotal}.`;
    case "peeked":
      return `The dealer peeks: ${event.natural ? "blackjack" : "no blackjack"}.`;
    case "shoe_shuffled":
      return `Shoe ${event.shoe} is shuffled.`;
    case "shoe_retired":
      return `Shoe ${event.shoe} is finished.`;
    case "discards_shuffled":
      return "The shoe is dry, so the discards are shuffled.";
    case "shuffle_ordered":
      return `The pit boss orders a shuffle: ${event.reason}`;
    case "void_ordered":
      return `The pit boss calls off the round: ${event.reason}`;
    case "round_voided":
      return "The round is void, and open stakes go back.";
    case "rules_ordered":
      return ["New rules are ordered.", ...describeWaiting(view)].join(" ");
    case "rules_changed": {
      const changes = describeChanges(before.rules, view.rules).join("; ");
      const changed = changes && `The rules have changed: ${changes}.`;
      return [changed, ...describeWaiting(view)].join(" ").trim();
    }
    case "restarted":
      return event.from_backup
        ? "The house has been restored from a backup, so the cards are changed."
        : "The house has started again, so the next round comes from a new shoe.";
    case "paused":
      return "The table is paused.";
    case "resumed":
      return "Play goes on.";
    case "closed":
      return "The table is closed.";
    case "hand_chosen":
      return "The next round will start with chosen cards.";
    case "rewound":
      return "The table goes back or forward a decision.";
  }
}

/** @param {TableEvent} event @param {SeatView} seat @param {View} view */
function narrateSeat(event, seat, view) {
  const namesakes = view.seats.filter(({ player }) => player === seat.player).length;
  const name = namesakes > 1 ? `${seat.player} in seat ${seat.seat}` : seat.player;
  const who = "hand" in event && seat.hands.length > 1 ? `${name}, hand ${event.hand + 1},` : name;
  switch (event.type) {
    case "seat_taken":
      return `${seat.player} takes seat ${seat.seat}.`;
    case "leaving":
      if (view.room) return `${who} is removed by the host.`;
      return `${who} ${DEPARTURES[event.why]}${event.reason ? `: ${event.reason}` : "."}`;
    case "bet_placed":
      return `${who} bets ${brief(totalStaked(event.wager))}.`;
    case "bet_forced":
      return `${who} made no bet, and so bets the least.`;
    case "went_out":
      return `${who} cannot cover the least bet, and is out.`;
    case "card_dealt": {
      const hand = seat.hands[event.hand];
      const total = hand.natural ? "blackjack" : spokenTotal(hand);
      return `${who} gets the ${cardName(event.card)}${hand.cards.length > 1 ? `: ${total}` : ""}.`;
    }
    case "timed_out":
      return `${who} is out of time.`;
    case "answered_for":
      return `The dealer answers for ${who}, who ${event.why === "removed" ? "was removed" : "is away"}.`;
    case "bet_returned":
      return `${who} gets the bet back, as it would pass a limit that they have set.`;
    case "acted":
      return `${who} ${deedOf(event, seat)}${event.stake ? ` for ${brief(event.stake)}` : ""}.`;
    case "settled": {
      const bet =
        event.bet === "ante" || event.bet === "split" ? "" : ` (${betName(view.rules, event.bet)})`;
      return `${who} ${resultInWords(event)}${bet}: ${reasonFor(event, seat, view)}.`;
    }
  }
}

/** @param {Extract<TableEvent, {type: "acted"}>} event @param {SeatView} seat after it */
function deedOf({ action, hand, stake }, seat) {
  const { doubles = 0 } = seat.hands[hand];
  if (action === "surrender" && doubles > 0) return "rescues the double";
  if (action === "double" && doubles > 1) return "redoubles";
  const isFree = (action === "double" || action === "split") && !stake;
  return isFree ? `takes a free ${action}` : DEEDS[action];
}
