// How to play, for someone who has never held a card.

import { toastError } from "../components/toast.js";
import { me } from "../lib/account.js";
import { link } from "../lib/host.js";
import { html, useEffect } from "../lib/html.js";
import { useStore } from "../lib/store.js";
import { practise } from "./learner.js";
import { Hand } from "./scene.js";

const MOVES = [
  ["hit", "Take a card, as often as you like. Over 21 you bust, and lose."],
  ["stand", "Take no more cards."],
  ["double", "Double your bet and take exactly one card. Best on 10 or 11."],
  ["split", "Make two hands of a pair, with a second bet."],
  ["surrender", "Give up your first two cards, and get half your bet back."],
];

/** @param {{hands: [cards: string, caption: string][]}} props */
const Examples = ({ hands }) =>
  html`<div class="row examples baize">
    ${hands.map(
      ([cards, caption]) => html`<figure>
      <${Hand} cards=${cards.split(" ").map((card) => (card === "?" ? null : card))} />
      <figcaption>${caption}</figcaption>
    </figure>`,
    )}
  </div>`;

export function Guide() {
  useEffect(() => void (document.title = "How to play · cutcard"), []);
  const table = useStore(me)?.tables[0];
  return html`<article class="page guide">
    ${table && html`<p class="notice row spread">You still have a seat.<a class="button small" href=${link(`/table/${table}`)}>Back to your table</a></p>`}
    <header class="stack tight">
      <h1>How to play</h1>
      <p class="muted">Get closer to 21 than the dealer, without going over. The other players do not matter.</p>
    </header>
    <section class="stack">
      <h2>Add up your cards</h2>
      <p>
        A card counts its number, and a jack, queen or king counts 10. An ace counts 11, or 1 if 11 would
        take you over 21. A hand with an ace at 11 is <em>soft</em>, as one more card cannot bust it. Any other
        hand is <em>hard</em>.
      </p>
      <${Examples} hands=${[
        ["QS 7H", "Hard 17"],
        ["AD 6C", "Soft 17"],
        ["AD 6C 9H", "Hard 16"],
        ["AS KH", "Blackjack"],
      ]} />
    </section>
    <section class="stack">
      <h2>Bet, then choose your moves</h2>
      <p>You place a bet and get two cards. You see only one of the dealer's, the <em>upcard</em>.</p>
      <${Examples} hands=${[
        ["6D ?", "The dealer"],
        ["9S 4H", "You"],
      ]} />
      <dl class="moves">
        ${MOVES.map(([move, meaning]) => html`<dt class="move-tag" data-move=${move}>${move}</dt><dd>${meaning}</dd>`)}
      </dl>
    </section>
    <section class="stack">
      <h2>The dealer plays last</h2>
      <p>
        The dealer has no choices, and must draw to 17 or more. If the dealer busts or you have the higher
        total, you win as much as you bet. A tie, or <em>push</em>, returns your bet. A <em>blackjack</em> is 21 on your
        first two cards: it beats any other 21, and usually pays 3 to 2.
      </p>
      <p>
        Under an ace you are offered <em>insurance</em>, a bet that the dealer has blackjack. Unless you are
        counting, say no. Side bets cost far more than the game does.
      </p>
      <p>
        Tables differ a little. <em>S17</em> means that the dealer stands on soft 17, and <em>H17</em> that the dealer hits
        it. <em>DAS</em> lets you double after a split. Shun any table where blackjack pays only 6 to 5.
      </p>
    </section>
    <section class="stack">
      <h2>Enough to sit down with</h2>
      <ul class="stack tight">
        <li>Split aces and 8s. Never split 5s or 10s.</li>
        <li>Double on 10 or 11 when that is more than the upcard. Otherwise hit 11 or less.</li>
        <li>With hard 12 to 16, stand against 2 to 6, and hit against 7 or more.</li>
        <li>Stand on hard 17 and on soft 18, or anything higher. Hit a lower soft hand.</li>
      </ul>
      <p>
        That is the outline of <em>basic strategy</em>, the best move for every hand. The whole of it cuts the house's
        edge to about half of one per cent in a good game. At a practice table the chips are free, the coach
        explains any move, and you can take one back.
      </p>
      <div class="row">
        <button class="button primary" onClick=${() => practise().catch(toastError)}>Play at a practice table</button>
        <a class="button" href=${link("/learn/strategy")}>Drill basic strategy</a>
      </div>
    </section>
    <section class="stack">
      <h2>Other games</h2>
      <p>
        <em>Spanish 21</em> takes the 10s out of the decks and leaves the court cards. In return your 21 always wins, a
        21 of five or more cards, a 6-7-8 and a 7-7-7 pay a bonus, and after doubling you may <em>rescue</em> the hand
        for half of its stake.
      </p>
      <p>
        In <em>Free Bet</em> the house puts up the stake when you double a hard 9, 10 or 11, or split any pair but
        tens. In return a dealer's 22 is a push. At some tables a <em>Charlie</em>, a hand of five or more cards that has
        not bust, wins at once.
      </p>
      <p>
        Each has a strategy of its own, and the outline above does not hold there. Choose its rules
        in <a href=${link("/learn")}>Learn</a>, and the chart and every drill follow them.
      </p>
    </section>
    <section class="stack">
      <h2>Then learn to count</h2>
      <p>
        Cards are dealt from a <em>shoe</em> of several decks, and do not come back until the shuffle. Tens and
        aces favour you, so each low card that leaves makes the rest a little better. The Hi-Lo count keeps track
        with one number.
      </p>
      <${Examples} hands=${[
        ["2S 3H 4C 5D 6S", "+1 each"],
        ["7H 8C 9D", "0"],
        ["TS JH QC KD AS", "−1 each"],
      ]} />
      <ol class="stack tight">
        <li>Keep the <a href=${link("/learn/running-count")}>running count</a> of every card that you see, from 0 at the shuffle.</li>
        <li>Judge the <a href=${link("/learn/decks")}>decks that are left</a> from the pile of discards.</li>
        <li>Divide one by the other for the <a href=${link("/learn/true-count")}>true count</a>: +6 with 2 decks left is +3.</li>
        <li>Each point of it is worth about half of one per cent, so <a href=${link("/learn/betting")}>bet more</a> as it rises.</li>
        <li>At some counts a few moves change. These are the <a href=${link("/learn/deviations")}>deviations</a>.</li>
      </ol>
      <p>
        A good counter's edge is around one per cent, and losing runs last for thousands of hands.
        The <a href=${link("/lab")}>lab</a> shows how much, and how long.
      </p>
    </section>
  </article>`;
}
