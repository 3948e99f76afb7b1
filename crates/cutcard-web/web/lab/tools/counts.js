// The effects of removal, and the counts that follow them best.

import { Plot } from "../../components/plot.js";
import { html } from "../../lib/html.js";
import { rulesTool } from "../answers.js";
import { Section, Table, VALUES, number, signedPercent } from "../figures.js";
import { bySign } from "../plots.js";

/** @type {import("uplot").Plugin} */
const TICK_EVERY_CARD = {
  opts: (_, { axes = [] }) => void Object.assign(axes[0], { incrs: [1], space: 1 }),
  hooks: {},
};

export const Counts = rulesTool("/lab/removal", CountRatings);

/** @param {{answer: Schema<"RatedCounts">}} props */
function CountRatings({ answer: { removal, counts } }) {
  const effects = removal.betting.map(
    (effect, place) => `${VALUES[place]}: ${signedPercent(effect, 3)}`,
  );
  const ranked = [...counts].sort((a, b) => b.correlations.betting - a.correlations.betting);
  return html`
    <${Section}
      title="Effects of removal"
      note="The change in your edge when one card leaves the shoe. This is why counting works."
    >
      <${Plot}
        label="Effects of removal. ${effects.join(", ")}"
        x=${VALUES.map((_, place) => place)}
        series=${bySign(removal.betting, "Helps you", "Helps the house")}
        xLabel="Card"
        options=${{ plugins: [TICK_EVERY_CARD] }}
        formatX=${(/** @type {number} */ place) => VALUES[place] ?? ""}
        formatY=${(/** @type {number} */ effect) => signedPercent(effect, 3)}
      />
    <//>
    <${Section}
      title="The counts"
      note="How closely each count's tags follow those effects, and the worth of insurance. A perfect count would have 1."
    >
      <${Table}
        label="The counts"
        columns=${["Count", "Betting", "Insurance", ...VALUES]}
        rows=${ranked.map(({ name, tags, correlations: { betting, insurance } }) => [
          name,
          ...[betting, insurance].map((correlation) => html`<b>${number(correlation, 3)}</b>`),
          ...tags.map(
            (tag) => html`
              <span class="muted">${number(tag, tag % 1 ? 1 : 0)}</span>
            `,
          ),
        ])}
      />
    <//>
  `;
}
