// The form in which a user defines a side bet. What is typed goes to the server as it is.

import { sentence } from "../lib/api.js";
import { html } from "../lib/html.js";
import { percent } from "../lib/money.js";
import { Field } from "./form.js";
import { Icon } from "./icon.js";

/** @typedef {{name: string, odds: string | number, when: Record<string, any>}} Line */
/** @typedef {{title: string, mark?: string, looks_at: string, lines: Line[]}} OwnBet */

const LOOKS_AT = [
  ["hand", "Your first two cards"],
  ["hand-and-upcard", "Those two and the upcard"],
  ["each-card-and-upcard", "Each of them with the upcard"],
  ["dealer", "The dealer’s last hand"],
];

/**
 * Each condition's label, and the value that it starts with.
 * @type {Record<string, [string, string | true]>}
 */
const CONDITIONS = {
  total: ["Total", "21"],
  hard_total: ["Total, aces 1", "14-20"],
  ranks: ["Has ranks", "7 7"],
  cards: ["Has cards", "QH"],
  suits: ["All in suits", "hearts"],
  same_suit: ["One suit", true],
  same_colour: ["One colour", true],
  same_rank: ["One rank", true],
  pair: ["A pair", true],
  straight: ["A straight", true],
  bust: ["Bust", true],
  least_cards: ["Fewest cards", "5"],
  dealer_natural: ["Dealer blackjack", true],
};

const YES_OR_NO = [
  ["true", "Yes"],
  ["false", "No"],
];

/** @type {OwnBet} */
export const FIRST_BET = {
  title: "My Bet",
  looks_at: "hand-and-upcard",
  lines: [
    { name: "a suited 21", odds: "20", when: { total: "21", same_suit: true } },
    { name: "21", odds: "8", when: { total: "21" } },
  ],
};

/**
 * A key for a bet with this title, which none of `taken` is.
 * @param {string} title
 * @param {string[]} taken
 */
export function keyFor(title, taken) {
  const words = title
    .normalize("NFD")
    .toLowerCase()
    .replace(/\p{M}/gu, "")
    .match(/[a-z0-9]+/g);
  const stem = (words?.join("_") ?? "").replace(/^(?=\d)/, "bet_").slice(0, 17) || "side_bet";
  let key = stem;
  for (let number = 2; taken.includes(key); number++) key = `${stem}_${number}`;
  return key;
}

/** @type {<T>(items: T[], place: number, ...others: T[]) => T[]} */
const replaced = (items, place, ...others) =>
  items.flatMap((item, at) => (at === place ? others : [item]));

/**
 * `ev` is the bet's expected gain, once that is known.
 * @param {{name: string, bet: OwnBet, ev?: number, fault?: Schema<"RuleFault">,
 *   onValue: (bet: OwnBet) => void, onRemove: () => void}} props
 */
export function SideBetForm({ name, bet, ev, fault, onValue, onRemove }) {
  const setLines = (/** @type {Line[]} */ lines) => onValue({ ...bet, lines });
  const { lines } = bet;
  const cause = fault && sentence(fault.message.replace(/^has a fault[^:]*: /, ""));
  const next = { name: `Line ${lines.length + 1}`, odds: "1", when: { total: "20" } };
  /** @param {Line} line @param {number} place */
  const lineForm = (line, place) => html`
    <${LineForm}
      line=${line}
      number=${place + 1}
      fault=${fault?.line === place + 1 && cause}
      onValue=${(/** @type {Line[]} */ ...edited) => setLines(replaced(lines, place, ...edited))}
      onRaise=${place > 0 && (() => setLines(replaced(replaced(lines, place), place - 1, line, lines[place - 1])))}
    />
  `;
  return html`
    <div class="own-bet stack" role="group" aria-label="Your side bet ${name}">
      <div class="pair">
        <${Field}
          label="Title"
          value=${bet.title}
          hint="Its key is ${name}"
          onValue=${(/** @type {string} */ title) => onValue({ ...bet, title })}
        />
        <${Field}
          label="Mark"
          value=${bet.mark ?? ""}
          placeholder="Initials"
          onValue=${(/** @type {string} */ mark) => onValue({ ...bet, mark: mark || undefined })}
        />
      </div>
      <${Field}
        label="Looks at"
        options=${LOOKS_AT}
        value=${bet.looks_at}
        onValue=${(/** @type {string} */ looks_at) => onValue({ ...bet, looks_at })}
      />
      <p class="hint">Put the best line first. Only the first line that fits is paid.</p>
      ${lines.map(lineForm)}
      ${cause && !fault?.line && html`<p class="fault" role="alert">${cause}</p>`}
      <div class="row spread">
        <${Small} icon="plus" onClick=${() => setLines([...lines, next])}>Add a line<//>
        <${Small} onClick=${onRemove}>Remove the bet<//>
      </div>
        <p aria-live="polite">
          ${ev !== undefined && html`${ev > 0 ? "Player edge" : "House edge"} <b>${percent(Math.abs(ev))}</b>`}
        </p>
    </div>
  `;
}

/**
 * `onValue` is given no line when this one is removed.
 * @param {{line: Line, number: number, fault?: string | false,
 *   onValue: (...lines: Line[]) => void, onRaise: (() => void) | false}} props
 */
function LineForm({ line, number, fault, onValue, onRaise }) {
  const conditions = Object.entries(line.when ?? {});
  const unused = Object.keys(CONDITIONS).filter((key) => !(key in line.when));
  const setWhen = (/** @type {[string, unknown][]} */ when) =>
    onValue({ ...line, when: Object.fromEntries(when) });
  /** @type {(key: string) => [string, unknown]} */
  const fresh = (key) => [key, CONDITIONS[key][1]];
  /** @param {[string, any]} condition @param {number} place */
  function conditionForm([key, value], place) {
    const [label, first] = CONDITIONS[key] ?? [key];
    const set = (/** @type {[string, unknown][]} */ ...edited) =>
      setWhen(replaced(conditions, place, ...edited));
    return html`
      <div class="condition">
        <${Field}
          label=${place ? "And" : "When"}
          options=${[[key, label], ...unused.map((other) => [other, CONDITIONS[other][0]])]}
          value=${key}
          onValue=${(/** @type {string} */ other) => set(fresh(other))}
        />
        <${Field}
          label=${label}
          options=${first === true ? YES_OR_NO : undefined}
          value=${[value].flat().join(" ")}
          onValue=${(/** @type {string} */ typed) => set([key, typed])}
        />
        <${Small} icon="close" label="Remove the condition ${label}" onClick=${() => set()} />
      </div>
    `;
  }
  return html`
    <div class="pay-line stack tight" role="group" aria-label="Line ${number}">
      <div class="pair">
        <${Field}
          label="Line ${number}"
          value=${line.name}
          onValue=${(/** @type {string} */ name) => onValue({ ...line, name })}
        />
        <${Field}
          label="Pays, to 1"
          value=${line.odds}
          onValue=${(/** @type {string} */ odds) => onValue({ ...line, odds })}
        />
      </div>
      ${conditions.map(conditionForm)}
      ${fault && html`<p class="fault" role="alert">${fault}</p>`}
      <div class="row tight">
        ${unused.length > 0 && html`<${Small} icon="plus" onClick=${() => setWhen([...conditions, fresh(unused[0])])}>Condition<//>`}
        ${onRaise && html`<${Small} onClick=${onRaise}>Move up<//>`}
        <${Small} onClick=${() => onValue()}>Remove<//>
      </div>
    </div>
  `;
}

/** @param {{icon?: string, label?: string, onClick: () => void, children?: unknown}} props */
const Small = ({ icon, label, onClick, children }) => html`
  <button type="button" class="button quiet small" aria-label=${label} onClick=${onClick}>
    ${icon && html`<${Icon} name=${icon} />`}${children}
  </button>
`;
