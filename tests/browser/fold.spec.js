import { applyEvent } from "../../crates/cutcard-web/web/felt/fold.js";
import { expect, test } from "./fixture.js";

test.use({ serverFlags: "--seed 5" });

/** What is on the felt. */
const felt = ({ dealer, seats }) => ({
  dealer,
  seats: seats.map(({ chips, wager, insurance, hands, results }) => {
    return { chips, wager, insurance, hands, paid: results.map(({ paid }) => paid) };
  }),
});

const SPANISH = { spanish_decks: true, player_21_wins: true, bonus_21: true, double_rescue: true };

/** Some rules, a side bet, and the moves to be seen, with the rarest last. */
const GAMES = {
  blackjack: [
    { split: "value", surrender: "early", decks: 2 },
    "twenty_one_three",
    ["hit", "stand", "double", "surrender", "insure", "split"],
  ],
  "Spanish 21": [
    { ...SPANISH, max_doubles: 3, match_the_dealer: [9, 4] },
    "match_the_dealer",
    ["double", "second stand", "second surrender", "second double"],
  ],
  "Free Bet": [
    { free_doubles: true, free_splits: true, dealer_22: "push", buster: [250, 50, 12, 4, 2, 2] },
    "buster",
    ["double", "free double", "free split", "double of a free hand"],
  ],
};

/** A move's name in `GAMES`. */
function kindOf(move, { free = [] }, hand) {
  if (free.includes(move)) return `free ${move}`;
  if (hand.doubles) return `second ${move}`;
  return hand.free && move === "double" ? "double of a free hand" : move;
}

for (const [game, [rules, sideBet, wanted]] of Object.entries(GAMES)) {
  test(`in ${game}, each command's events, as the page shows them, end on the server's view`, async ({
    server,
  }) => {
    const table = await server.openTable({ rules });
    const guest = await server.guest("Ada");
    let view = await server.call("GET", `/tables/${table}`);
    async function command(body) {
      const next = await guest.command(table, body);
      const { events } = await server.call("GET", `/tables/${table}/events?after=${view.seq}`);
      expect(felt(events.reduce(applyEvent, view))).toEqual(felt(next));
      view = next;
    }

    const seats = [1, 2, 3, 4];
    for (const seat of seats) await command({ type: "sit", seat, buy_in: 250 });
    const unseen = new Set(wanted);
    for (let round = 0; round < 30 && unseen.size > 0; round++) {
      for (const seat of seats) await command({ type: "bet", seat, amount: 10, [sideBet]: 1 });
      await command({ type: "deal" });
      while (view.prompts.length > 0) {
        const [prompt] = view.prompts;
        const { seat, turn, legal } = prompt;
        const hand = view.seats.find((it) => it.seat === seat).hands[prompt.hand];
        const kinds = legal.map((move) => kindOf(move, prompt, hand));
        const place = kinds.indexOf([...unseen].findLast((kind) => kinds.includes(kind)));
        const type = legal[place] ?? prompt.free?.[0] ?? legal[turn % legal.length];
        unseen.delete(kinds[place]);
        await command({ type, seat, turn });
      }
    }
    expect([...unseen]).toEqual([]);
  });
}
