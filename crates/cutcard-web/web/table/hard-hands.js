// Hands that players often get wrong, to set up at a practice table.

/** @typedef {{name: string, cards: string, dealer: string, then: string}} HardHand */

/** @type {(name: string, cards: string, dealer: string, then?: string) => HardHand} */
const hand = (name, cards, dealer, then = "") => ({ name, cards, dealer, then });

/**
 * Those of any game, and then those of this one. `then` has the cards that lead to the decision.
 * @param {Schema<"Rules">} rules
 */
export function hardHands(rules) {
  const ten = rules.spanish_decks ? "K" : "T";
  const { bonus_21, charlie, double_rescue, max_doubles = 1, free_doubles, free_splits } = rules;
  const twos = Array((charlie || 5) - 3).fill(0);
  return [
    hand("8 8 v 10", "8 8", ten),
    hand("A 7 v 9", "A 7", "9"),
    hand("10 6 v 10", `${ten} 6`, ten),
    hand("10 2 v 3", `${ten} 2`, "3"),
    hand("9 9 v 7", "9 9", "7"),
    hand("A K v A", "A K", "A"),
    bonus_21 && hand("6♠ 8♠ v 5", "6S 8S", "5"),
    bonus_21 && hand("Four-card 14 v 4", "2 3", "4", "4 5"),
    charlie && hand("Nearly a Charlie", "A 2", "8", twos.map((_, at) => "2A"[at % 2]).join(" ")),
    double_rescue && hand("A double to rescue", "6 5", "9", "3"),
    max_doubles > 1 && hand("A second double", "5 4", "6", "2"),
    free_doubles && hand("A free double", "5 4", ten),
    free_splits && hand("A free 17 v 8", "9 9", "8", "K 8"),
  ].flatMap((each) => each || []);
}
