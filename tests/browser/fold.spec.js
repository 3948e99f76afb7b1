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

test("the events of each command, as the page shows them, end on the server's view", async ({
  server,
}) => {
  const table = await server.openTable({ rules: { split: "value", surrender: "early", decks: 2 } });
  const guest = await server.guest("Ada");
  let view = await server.call("GET", `/tables/${table}`);
  const made = new Set();
  async function command(body) {
    const next = await guest.command(table, body);
    const { events } = await server.call("GET", `/tables/${table}/events?after=${view.seq}`);
    expect(felt(events.reduce(applyEvent, view))).toEqual(felt(next));
    made.add(body.type);
    view = next;
  }

  const seats = [1, 2, 3, 4];
  for (const seat of seats) await command({ type: "sit", seat, buy_in: 250 });
  const wanted = ["hit", "stand", "double", "split", "surrender", "insure"];
  for (let round = 0; round < 30 && !wanted.every((move) => made.has(move)); round++) {
    for (const seat of seats) await command({ type: "bet", seat, amount: 10, twenty_one_three: 1 });
    await command({ type: "deal" });
    while (view.prompts.length > 0) {
      const { seat, turn, legal } = view.prompts[0];
      await command({
        type: legal.find((move) => !made.has(move)) ?? legal[turn % legal.length],
        seat,
        turn,
      });
    }
  }
  expect([...made]).toEqual(expect.arrayContaining(wanted));
});
