// Someone's own chart beside basic strategy.

import { Chart } from "../../components/chart.js";
import { Failure } from "../../components/form.js";
import { chartIn } from "../../lib/files.js";
import { useAction } from "../../lib/hooks.js";
import { html } from "../../lib/html.js";
import { percent } from "../../lib/money.js";
import { useAnswer } from "../answers.js";
import { Answer, Figures, Section, Table, VALUES, gain, number } from "../figures.js";
import { FilePicker } from "../file-picker.js";
import { change, useSetup } from "../setup.js";
import { openHand } from "./hand.js";

/** @param {{game: Schema<"CheckedRules">}} props */
export function Grade({ game }) {
  const { rules, chart } = useSetup();
  const { error, run } = useAction();
  const graded = useAnswer("/lab/chart/grade", () => (chart ? { rules, chart } : null));
  /** @param {Blob[]} files */
  const read = (files) => run(async () => change({ chart: await chartIn(files) }));
  /** @param {ClipboardEvent & DragEvent} event */
  function receive(event) {
    event.preventDefault();
    const given = event.clipboardData ?? event.dataTransfer;
    // A spreadsheet copies a picture of its cells along with their text.
    const text = given?.getData("text/plain");
    read(
      given?.files[0] && (event.type === "drop" || !text)
        ? [...given.files]
        : [new Blob([text ?? ""])],
    );
  }
  return html`
    <${Section}
      title="Grade a chart"
      note="CSV, TSV, Markdown, JSON or Excel, in one file or several, laid out as you like. The Strategy tool gives one to start from."
    >
      <div
        class="row drop"
        onDrop=${receive}
        onDragOver=${(/** @type {Event} */ event) => event.preventDefault()}
      >
        <${FilePicker} label="Choose a chart" class="primary" multiple onFiles=${read} />
        <input
          aria-label="Paste a chart"
          placeholder="or paste or drop it here"
          onPaste=${receive}
        />
      </div>
      <${Failure} error=${error} />
    <//>
    ${!error && html`<${Answer} to=${graded} as=${Graded} rules=${game.rules} />`}
  `;
}

/**
 * The name of a mistake's row in the chart.
 * @param {Schema<"ChartMistake">} mistake
 */
const rowOf = ({ section, row }) => (section === "main" ? row : `${section} ${row}`);

/** @param {{answer: Schema<"GradedChart">, rules: Schema<"Rules">}} props */
function Graded({ answer: { chart, ev, basic_ev, mistakes }, rules }) {
  /** @param {string} row @param {string} upcard */
  function mark(row, upcard) {
    const value = VALUES.indexOf(upcard.replace("T", "10")) + 1;
    const wrong = mistakes.find((mistake) => rowOf(mistake) === row && mistake.upcard === value);
    if (wrong) return { tone: "bad", label: `should be ${wrong.basic}` };
    return mistakes.length > 0 ? { tone: "faint", label: "right" } : undefined;
  }
  return html`
    <section class="panel headline" aria-label="The grade" aria-live="polite">
      <${Figures}
        of=${[
          [
            "Wrong cells",
            number(mistakes.length),
            mistakes.length === 0 && "It plays as well as basic strategy",
          ],
          ["They cost", percent(mistakes.length && basic_ev - ev, 3), "Of each ante"],
          [
            "Your edge by this chart",
            gain(ev, 3),
            html`
              ${gain(basic_ev, 3)} by basic strategy
            `,
          ],
        ]}
      />
    </section>
    <${Section} title="Your chart" note="As it was read. The simulated player can follow it too.">
      <${Chart} chart=${chart} rules=${rules} mark=${mark} onPick=${openHand} />
    <//>
    ${
      mistakes.length > 0 &&
      html`
        <${Section} title="Mistakes" note="Dearest first. Each cost is that of the one cell alone.">
          <${Table}
            label="Mistakes"
            words=${3}
            columns=${["Hand", "Yours", "Right", "Cost"]}
            rows=${mistakes.map((mistake) => [
              `${rowOf(mistake).replace("T", "10")} v ${VALUES[mistake.upcard - 1]}`,
              mistake.cell,
              mistake.basic,
              percent(mistake.cost, 4),
            ])}
          />
        <//>
      `
    }
  `;
}
