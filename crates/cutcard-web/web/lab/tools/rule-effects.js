// What a change to each rule would be worth.

import { html } from "../../lib/html.js";
import { ruleLabel, valueLabel } from "../../lib/rules.js";
import { rulesTool } from "../answers.js";
import { Bar, Section } from "../figures.js";

export const RuleEffects = rulesTool("/lab/rule-effects", Effects);

/** @param {{answer: Schema<"RuleEffects">}} props */
function Effects({ answer: { effects } }) {
  const changes = effects.flatMap(({ alternatives }) => alternatives.map(({ change }) => change));
  const most = Math.max(...changes.map(Math.abs));
  return html`
    <${Section}
      title="What each rule is worth"
      note="The change in your edge if that one rule were different. Rules interact, so the changes do not add up exactly."
    >
      <dl class="effects">
        ${effects.map((effect) => html`<${Effect} effect=${effect} most=${most} />`)}
      </dl>
    <//>
  `;
}

/** @param {string} setting another rule that has to change too, as `key=value` */
function alongWith(setting) {
  const [key, value] = setting.split("=");
  return `(${value === "false" ? "and no" : "with"} ${ruleLabel(key).toLowerCase()})`;
}

/** @param {{effect: Schema<"RuleEffect">, most: number}} props */
const Effect = ({ effect: { key, value, alternatives }, most }) => html`
  <div>
    <dt>
      ${ruleLabel(key)}
      <span class="hint">Now: ${valueLabel(key, value)}</span>
    </dt>
    ${alternatives.map(
      ({ value, change, with: other }) => html`
        <dd>
          <span>${valueLabel(key, value)}${other && ` ${alongWith(other)}`}</span>
          <${Bar} value=${Math.abs(change) < 5e-6 ? 0 : change} most=${most} />
        </dd>
      `,
    )}
  </div>
`;
