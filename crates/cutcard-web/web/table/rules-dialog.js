// A table's rules in full: what is special about its game, what its bets pay, and then every rule.

import { Dialog } from "../components/dialog.js";
import { link } from "../lib/host.js";
import { html } from "../lib/html.js";
import { brief, percent } from "../lib/money.js";
import {
  RULE_GROUPS,
  describeWaiting,
  lineLabel,
  ratioOf,
  sideBetsOf,
  valueLabel,
  valueOf,
} from "../lib/rules.js";
import { bonusesOf, variantsOf } from "../lib/variants.js";
import { Facts } from "./dialogs.js";

/** @import { Children } from "../lib/html.js" */
/** @import { RuleField, Rules } from "../lib/rules.js" */

/** @type {Record<string, string>} */
const DECIDED_BY = {
  hand: "On your first two cards.",
  "hand-and-upcard": "On your first two cards and the dealer’s upcard.",
  "each-card-and-upcard": "On each of your first two cards against the upcard. Both can be paid.",
  dealer: "On the dealer’s last hand, which is played out for it.",
};

/** @param {import("./toolbar.js").DialogProps} props */
export function RulesDialog({ view, onClose }) {
  const { rules } = view;
  const variants = variantsOf(rules).map(({ title, explained }) => [title, explained]);
  const payTables = [
    ...bonusesOf(rules).map((table) => ({ ...table, note: "" })),
    ...sideBetsOf(rules).map((bet) => ({ ...bet, note: DECIDED_BY[bet.looks_at] })),
  ];
  return html`<${Dialog} title="The rules of this table" wide onClose=${onClose}>
    ${describeWaiting(view).map((waiting) => html`<p class="notice">${waiting}</p>`)}
    <p class="hint">
      New to the game? <a href=${link("/learn/how-to-play")}>Learn how to play</a>.
    </p>
    ${variants.length > 0 && html`<${Group} title="In this game"><${Facts} of=${variants} /><//>`}
    <div class="grid rule-groups" tabindex="0" role="group" aria-label="Rules">
      ${payTables.map(
        ({ title, note, lines }) => html`<${Group} title=${title}>
          <${Facts} class="pays" of=${lines.map((line) => [html`<bdi>${lineLabel(line)}</bdi>`, ratioOf(line.odds)])} />
          ${note && html`<p class="hint">${note}</p>`}
        <//>`,
      )}
      ${RULE_GROUPS.map(({ title, fields }) => {
        const plain = fields.filter(({ kind }) => kind !== "odds");
        const facts = plain.map((field) => [field.label, ruleInWords(field, rules)]);
        return facts.length > 0 && html`<${Group} title=${title}><${Facts} of=${facts} /><//>`;
      })}
    </div>
  <//>`;
}

/** @param {{title: string, children: Children}} props */
const Group = ({ title, children }) =>
  html`<section class="stack tight"><h3 class="eyebrow"><bdi>${title}</bdi></h3>${children}</section>`;

/** @param {RuleField} field @param {Rules} rules */
function ruleInWords({ key, kind }, rules) {
  const value = valueOf(rules, key);
  if (kind === "list") return value.map(brief).join(", ");
  return key === "penetration" ? percent(value, 0) : valueLabel(key, value);
}
