// Each side bet's price, line by line, and how to count it.

import { toastError } from "../../components/toast.js";
import { RANKS, SUITS, SUIT_NAMES } from "../../lib/cards.js";
import { html } from "../../lib/html.js";
import { percent } from "../../lib/money.js";
import { openPractice } from "../../lib/new-table.js";
import { capitalised, ratioOf } from "../../lib/rules.js";
import { useAnswer } from "../answers.js";
import { Answer, Figures, Section, Table, VALUES, gain, number, signedNumber } from "../figures.js";
import { Save } from "../runner.js";
import { Setting, useSetup } from "../setup.js";

/** @typedef {NonNullable<Schema<"SideBetsAnswer">["side_bets"][string]>} Study */

/** @param {{game: Schema<"CheckedRules">}} props */
export function SideBets({ game }) {
  const { rules, seen } = useSetup();
  const answer = useAnswer("/lab/side-bets", () => ({ game: { rules }, seen }));
  return html`
    <${Section}
      title="Side bets"
      note="Switch bets on in the table’s rules, or define one of your own."
      actions=${html`
        <button class="button small" onClick=${defineBet}>Define your own</button>
        <${Save} name="rules.json" label="Rules file" contents=${JSON.stringify(game.rules, null, 2)} />
        <button class="button small primary" onClick=${() => openPractice(rules).catch(toastError)}>
          Play these rules
        </button>
      `}
    >
      <${Setting} name="seen" placeholder="None" hint="With their suits, such as QH 7S 10D" />
    <//>
    <${Answer} to=${answer} as=${Studies} />
  `;
}

/** The form is among the table's rules, which may be folded away or out of sight. */
function defineBet() {
  const button = document.querySelector(".define-bet");
  button?.closest("details")?.setAttribute("open", "");
  if (button instanceof HTMLElement) button.click();
  requestAnimationFrame(() => {
    const form = [...document.querySelectorAll(".own-bet")].at(-1);
    form?.scrollIntoView({ block: "nearest" });
    form?.querySelector("input")?.focus({ preventScroll: true });
  });
}

/** @param {{answer: Schema<"SideBetsAnswer">}} props */
function Studies({ answer }) {
  // A user's own bets come last from the server, and are the ones being worked on.
  const studies = Object.values(answer.side_bets).reverse();
  return studies.some(Boolean)
    ? studies.map((study) => study && html`<${Bet} study=${study} />`)
    : html`<p class="panel muted">These rules offer no side bet.</p>`;
}

/** @param {{study: Study}} props */
function Bet({ study }) {
  const { title, ev, hit_rate, sd, lines } = study;
  const rows = lines.map((line) => [
    capitalised(line.name),
    ratioOf(line.odds),
    percent(line.chance, 4),
    gain(line.return, 3),
  ]);
  return html`
    <${Section} title=${title}>
      <${Figures}
        of=${[
          [ev > 0 ? "Your edge" : "House edge", percent(Math.abs(ev), 4)],
          ["Wins", percent(hit_rate)],
          ["Standard deviation", number(sd, 3)],
        ]}
      />
      <${Table}
        label="The lines of ${title}"
        columns=${["Line", "Pays", "Chance", "Return"]}
        rows=${[...rows, ["No line", "", percent(1 - hit_rate, 4), gain(hit_rate - 1, 3)]]}
      />
      <div class="stack by-rank"><${Counting} study=${study} /></div>
    <//>
  `;
}

/**
 * An effect that is too small to show has no sign.
 * @param {number} effect
 */
const inPerCent = (effect) => signedNumber(Math.round(effect * 1e4) / 100 + 0, 2);

/** @param {{study: Study}} props */
function Counting({ study: { title, removal, counts } }) {
  if (Object.values(removal).every((effect) => effect === 0)) {
    return html`<p class="hint">Taking any one card out changes nothing, so no count of single cards helps.</p>`;
  }
  const ranks = [...RANKS].filter((rank) => [...SUITS].some((suit) => rank + suit in removal));
  const bySuit = [...SUITS].map((suit) =>
    ranks.map((rank) => (rank + suit in removal ? inPerCent(removal[rank + suit]) : "")),
  );
  const isEven = bySuit.every((row) => String(row) === String(bySuit[0]));
  return html`
    <h3>Effects of removal, in per cent</h3>
    <${Table}
      label="Effects of removal on ${title}"
      columns=${["Suit", ...ranks.map((rank) => rank.replace("T", "10"))]}
      rows=${isEven ? [["Any", ...bySuit[0]]] : bySuit.map((row, at) => [capitalised(SUIT_NAMES[at]), ...row])}
    />
    ${
      counts.length > 0 &&
      html`
        <h3>Best tags</h3>
        <${Table}
          label="Best tags for ${title}"
          words=${0}
          columns=${[...VALUES, "Correlation", "Breaks even near"]}
          rows=${counts.map(({ tags, correlation, break_even }) => [
            ...tags.map((tag) => signedNumber(tag)),
            html`<b>${number(correlation, 3)}</b>`,
            `True count ${signedNumber(break_even, 1)}`,
          ])}
        />
      `
    }
  `;
}
