// The counts at which a move should change.

import { html } from "../../lib/html.js";
import { percent } from "../../lib/money.js";
import { Job } from "../answers.js";
import { Section, Table, number, signedNumber } from "../figures.js";
import { read, tableOf } from "../reading.js";
import { Adopt, Runner } from "../runner.js";

const job = new Job("/lab/indices");

/** @param {import("../settings.js").Setup} setup */
const ask = (setup) => ({ table: tableOf(setup), top: read(setup, "top") });

export const Indices = () => html`
  <${Runner}
    job=${job}
    ask=${ask}
    as=${IndicesResult}
    title="Indices"
    action="Find the indices"
    names=${["top"]}
    note="When your count should overrule the chart at this table, ranked by what each play gains with your bets."
  />
`;

/** @param {{answer: Schema<"FoundIndices">} & import("../runner.js").Adoptable} props */
function IndicesResult({ answer: { indices, whole_gain, player_file }, ...adoptable }) {
  const { insure_at, insurance_gain, plays } = indices;
  const insurance =
    typeof insure_at === "number"
      ? [{ deviation: `Any v A insure at ${insure_at}`, index: insure_at, gain: insurance_gain }]
      : [];
  let soFar = 0;
  const rows = [...insurance, ...plays].map(({ deviation, index, gain }) => {
    const words = deviation.replaceAll("T", "10").split(" ");
    const [move, when] = words.splice(-3);
    soFar += gain;
    const counts =
      when === "at" ? `${signedNumber(index)} or more` : `Below ${signedNumber(index)}`;
    return [words.join(" "), move, counts, number(100 * gain, 4), percent(soFar / whole_gain, 0)];
  });
  const deviations = plays.map(({ deviation }) => deviation).join("\n");
  const fields = {
    deviations,
    insure: insurance.length ? "count" : "never",
    insure_at: `${insure_at ?? 3}`,
  };
  return html`
    <${Section}
      title="Your indices"
      actions=${html`
        <${Adopt} what="these indices" fields=${fields} file=${player_file} ...${adoptable} />
      `}
    >
      <${Table}
        label="The indices"
        words=${3}
        rows=${rows}
        columns=${["Hand", "Move", "Count", "Units in 100 rounds", "Share so far"]}
      />
    <//>
  `;
}
