// Compiled against the installed package. Each mistake must be caught, so no type here is `any`.

import { Game, compare, edge, hand, indices, ramp, sessions, simulate } from "cutcard";
import type { Answers, GameEvent, Move, Player } from "cutcard";

const game = new Game({ rules: { decks: 2, min_bet: 5, chips: ["2.50", 5] } });
const events: GameEvent[] = game.bet(1, { ante: "7.50", perfect_pairs: 5 });
const best: Move = hand({ cards: "T 6", upcard: "T" }).best;
const player: Player = { file: { count: "ko" } };
const answer: Answers["Simulation"] = await simulate({ table: { player } });

// @ts-expect-error
new Game({ rules: { soft17: "sometimes" } });
// @ts-expect-error
new Game({ rules: "monte-carlo" });
// @ts-expect-error
game.act(1, "fold");
// @ts-expect-error
game.view().seats[0].chips satisfies number;
// @ts-expect-error
events[0].card;
// @ts-expect-error
edge({ method: "guess" });
// @ts-expect-error
edge().ev satisfies string;
// @ts-expect-error
simulate({ rounds: 1000 });
// @ts-expect-error
simulate({}, { onProgress: (_, soFar) => soFar?.report.players[0].luck });
// @ts-expect-error
(await compare({})).differences[0].se satisfies string;
// @ts-expect-error
(await indices({})).indices.plays[0].gain satisfies string;
// @ts-expect-error
ramp({ table: {} });
// @ts-expect-error
sessions({ options: { sessions: 10 } });

export { answer, best };
