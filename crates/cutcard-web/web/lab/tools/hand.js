// The hand calculator: the exact value of each move, from a full shoe or a part-dealt one.

import { Card, Cards } from "../../components/card.js";
import { Field, Switch } from "../../components/form.js";
import { RANKS, SUITS, cardName, totalOf } from "../../lib/cards.js";
import { classes, html } from "../../lib/html.js";
import { percent } from "../../lib/money.js";
import { useAnswer } from "../answers.js";
import { Answer, Bar, Figures, Section, VALUES, gain } from "../figures.js";
import { readNumber } from "../reading.js";
import { Setting, change, useSetup } from "../setup.js";

/** @import { Setup } from "../settings.js" */

/**
 * Opens the calculator on the commonest hand of a chart's row.
 * @param {string} row @param {string} upcard
 */
export function openHand(row, upcard) {
  const [kind, value] = row.split(" ");
  const total = Number(value);
  const first = kind === "soft" ? 11 : Math.min(total - 2, 10);
  const values = kind === "hard" && total === 20 ? [10, 13] : [first, total - first];
  const ranks = values.map((each) => (each === 11 ? "A" : RANKS[each - 1])).join("");
  change({ tool: "hand", cards: kind === "pair" ? value + value : ranks, upcard, hands: "1" });
  scrollTo(0, 0);
}

/** @param {{game: Schema<"CheckedRules">}} props */
export function Hand({ game }) {
  const setup = useSetup();
  const ranks = [...setup.cards].filter((rank) => RANKS.includes(rank));
  const cards = ranks.map((rank, place) => rank + SUITS[place % 4]);
  const { total, soft } = totalOf(cards);
  const values = useAnswer("/lab/hand", () => (cards.length < 2 ? null : question(setup, cards)));
  const advice = values.answer && !values.pending ? `: ${values.answer.best}` : "";
  const remove = (/** @type {number} */ place) =>
    change({ cards: ranks.filter((_, other) => other !== place).join("") });
  return html`
    <div class="abreast">
      <${Section} title="A hand" note="Pick one of your cards to take it back.">
        <div class="baize">
          <div class="row"><${Cards} cards=${[`${setup.upcard}D`, null]} /></div>
          <div class="row">
            ${cards.map(
              (card, place) => html`
                <button aria-label="Remove the ${cardName(card)}" onClick=${() => remove(place)}>
                  <${Card} card=${card} />
                </button>
              `,
            )}
          </div>
          <p aria-live="polite">
            ${cards.length < 2 ? "Add cards below" : `${soft ? "Soft " : ""}${total}${advice}`}
          </p>
        </div>
        <${Ranks}
          label="The dealer shows"
          chosen=${setup.upcard}
          onRank=${(/** @type {string} */ upcard) => change({ upcard })}
        />
        <${Ranks}
          label="Add to your hand"
          disabled=${total >= 21 && !soft}
          onRank=${(/** @type {string} */ rank) => change({ cards: ranks.join("") + rank })}
        />
        <${Setting} name="hands" />
        <${Shoe} decks=${game.rules.decks} />
      <//>
      <${Answer} to=${values} as=${Values} />
    </div>
  `;
}

/** @param {Setup} setup @param {string[]} cards */
function question({ rules, upcard, hands, shoe }, cards) {
  /** @param {string} typed @param {number} place */
  const count = (typed, place) => readNumber(typed, "whole", `The number of ${VALUES[place]}s`);
  return {
    rules,
    cards: cards.join(" "),
    upcard,
    hands: Number(hands),
    shoe: shoe ? shoe.split(" ").map(count) : null,
  };
}

/** @param {{label: string, chosen?: string, disabled?: boolean, onRank: (rank: string) => void}} props */
const Ranks = ({ label, chosen, disabled, onRank }) => html`
  <fieldset disabled=${disabled}>
    <legend>${label}</legend>
    <div class="ranks">
      ${[...RANKS].map(
        (rank) => html`
          <button
            class="button small"
            aria-pressed=${chosen && rank === chosen}
            onClick=${() => onRank(rank)}
          >
            ${rank.replace("T", "10")}
          </button>
        `,
      )}
    </div>
  </fieldset>
`;

/** @param {{decks: number}} props */
function Shoe({ decks }) {
  const { shoe } = useSetup();
  const full = VALUES.map((value) => decks * (value === "10" ? 16 : 4)).join(" ");
  const counts = VALUES.map((_, place) => shoe.split(" ")[place] ?? "");
  /** @param {number} place */
  const edit = (place) => (/** @type {string} */ typed) => {
    counts[place] = typed.replaceAll(" ", "");
    change({ shoe: counts.join(" ") });
  };
  return html`
    <${Switch}
      label="A part-dealt shoe"
      checked=${Boolean(shoe)}
      onValue=${() => change({ shoe: shoe ? "" : full })}
    />
    ${
      shoe &&
      html`
        <fieldset>
          <legend>Cards left before this deal</legend>
          <div class="shoe">
            ${VALUES.map(
              (value, place) => html`
                <${Field}
                  label="${value}s"
                  inputmode="numeric"
                  value=${counts[place]}
                  onValue=${edit(place)}
                />
              `,
            )}
          </div>
        </fieldset>
      `
    }
  `;
}

/** @param {{answer: Schema<"HandValues">}} props */
function Values({ answer: { best, ev, dealer, insurance, declining_early_surrender: declining } }) {
  const moves = Object.entries(ev).sort(([, first], [, second]) => second - first);
  const most = Math.max(...moves.map(([, value]) => Math.abs(value)));
  const ends = [
    ...dealer.totals.map((share, end) => [`${17 + end}`, percent(share, 1)]),
    ["Bust", percent(dealer.bust, 1)],
    dealer.natural > 0 && ["Blackjack", percent(dealer.natural, 1)],
  ];
  return html`
    <${Section}
      title="The best move is to ${best}${(declining ?? 0) < -0.5 ? ", before the peek" : ""}"
      note="Your expected gain as a share of the ante, with the best play afterwards${typeof declining === "number" ? ", once the dealer has peeked" : ""}."
    >
      <ol class="plain moves" aria-label="The value of each move">
        ${moves.map(
          ([move, value]) => html`
            <li class=${classes(move === best && "best")}>
              <span class="move move-tag" data-move=${move}>${move}</span>
              <${Bar} value=${value} most=${most} />
            </li>
          `,
        )}
      </ol>
      ${
        typeof declining === "number" &&
        html`
          <p class="notice">
            Before the peek, ${declining < -0.5 ? "surrender" : "do not surrender"}: playing on is
            worth ${gain(declining, 3)}, against −50%.
          </p>
        `
      }
      ${
        typeof insurance === "number" &&
        html`
          <p class="notice">
            ${insurance > 0 ? "Take" : "Decline"} insurance: your edge on it is ${gain(insurance)}.
          </p>
        `
      }
    <//>
    <${Section} title="How the dealer ends" note="If you stand.">
      <div class="ends"><${Figures} of=${ends} /></div>
    <//>
  `;
}
