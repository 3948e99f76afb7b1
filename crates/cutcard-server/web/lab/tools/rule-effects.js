// What a change to each rule would be worth.

import { html } from "../../lib/html.js";
import { useAnswer } from "../answers.js";
import { Answer, Bar, Section, gain } from "../figures.js";
import { ruleLabel, valueLabel } from "../../lib/rules.js";
import { useSetup } from "../setup.js";

export function RuleEffects() {
  const { rules } = useSetup();
  return html`
    <${Answer} to=${useAnswer("/lab/rule-effects", () => ({ rules }))} as=${Effects} />
  `;
}

/** @param {Schema<"RuleEffect">[]} effects */
const largest = (effects) =>
  Math.max(
    ...effects.flatMap(({ alternatives }) => alternatives.map(({ change }) => Math.abs(change))),
  );

/** @param {{answer: Schema<"RuleEffects">}} props */
const Effects = ({ answer }) => html`
  <${Section}
    title="What each rule is worth"
    note="The change in your edge if that one rule were different. Rules interact, so the changes do not add up exactly."
  >
    <dl class="effects">
      ${answer.effects.map(
        (effect) => html`
          <${Effect} ...${effect} rule=${effect.key} most=${largest(answer.effects)} />
        `,
      )}
    </dl>
  <//>
`;

/** @param {Schema<"RuleEffect"> & {rule: string, most: number}} props */
function Effect({ rule, value, alternatives, most }) {
  return html`
    <div>
      <dt>
        ${ruleLabel(rule)}
        <span class="hint">Now: ${valueLabel(rule, value)}</span>
      </dt>
      ${alternatives.map(({ value, change }) => {
        const shown = Math.abs(change) < 5e-6 ? 0 : change;
        return html`
          <dd>
            <span>${valueLabel(rule, value)}</span>
            <${Bar} value=${shown} most=${most} />
            <span class="number">${gain(shown, 3)}</span>
          </dd>
        `;
      })}
    </div>
  `;
}
