// One drill: the question on the felt, its marking beside it, and the progress below.

import { Failure } from "../components/form.js";
import { Icon } from "../components/icon.js";
import { sentence } from "../lib/api.js";
import { link } from "../lib/host.js";
import { html, useEffect, useState } from "../lib/html.js";
import { pressButtonFor } from "../lib/keys.js";
import { Answers } from "./answers.js";
import { Course } from "./course.js";
import { withMinusSigns, useSettings } from "./learner.js";
import { Forget } from "./progress-file.js";
import { SceneView } from "./scene.js";
import { useSession } from "./session.js";
import { SettingsPanel } from "./settings.js";
import { CaseList, Meter, ProgressChart } from "./standing.js";
import { Verdict } from "./verdict.js";

/** @typedef {{overview: import("./learner.js").Overview, report: import("./learner.js").Report}} Props */

/** @param {Props} props */
export function DrillPage({ overview, report }) {
  useEffect(() => {
    document.title = `${report.title} · cutcard`;
    addEventListener("keydown", pressButtonFor);
    return () => removeEventListener("keydown", pressButtonFor);
  }, []);
  return html`<div class="page drill-page">
    <header class="row spread">
      <div class="row">
        <a class="button quiet small" href=${link("/learn")} aria-label="All drills"><${Icon} name="back" /></a>
        <h1>${report.title}</h1>
      </div>
      <${Course} overview=${overview} />
    </header>
    ${
      report.unavailable
        ? html`<p class="notice">${sentence(report.unavailable)}</p>`
        : html`<${Drill} ...${{ overview, report }} />`
    }
  </div>`;
}

/** @param {Props} props */
function Drill({ overview, report }) {
  const [settings] = useSettings(report);
  const { turn, error, score, next, answer, seen } = useSession(report.drill, settings);
  const { question, marking, given } = turn ?? {};
  const [isBeginner] = useState(report.cases.every(({ standing }) => standing !== "known"));
  const isOpen = question && turn?.since !== null;
  // Enter and the space bar go on to whatever comes next.
  useEffect(() => {
    const button = document.querySelector("[data-goes-on]");
    if (button instanceof HTMLElement) button.focus({ preventScroll: true });
  }, [turn]);
  /** @param {string} name */
  const onPick = (name) => next(name).then(() => scrollTo({ top: 0 }));

  return html`
    <div class="drill">
      <section class="panel framed quiz" aria-label="The question" data-case=${question?.case}>
        <div class="scene baize" aria-live=${question?.scene.type === "run" ? "off" : "polite"}>
          ${
            turn &&
            html`<${SceneView} key=${turn.request.seed} scene=${turn.question.scene}
            isTrueCount=${overview.true_count} onSeen=${seen} ...${{ settings, marking }} />`
          }
        </div>
        <div class="reply">
          ${
            isOpen &&
            html`
            <h2 class="prompt">${question.prompt}</h2>
            <${Answers} key=${turn?.request.seed} onAnswer=${answer} ...${{ question, given, marking }} />
          `
          }
          ${question && !isOpen && html`<p class="muted">Add each card to the count as it goes by.</p>`}
          <${Failure} error=${error} />
          ${
            (marking || (error && !turn)) &&
            html`<button class="button primary go-on" data-goes-on onClick=${() => next()}>
            Next question<${Icon} name="next" />
          </button>`
          }
        </div>
      </section>
      <aside class="stack" aria-label="Marking and settings">
        <div class="panel coaching">
          <div role="status">${marking && html`<${Verdict} ...${{ marking, question }} />`}</div>
          <details hidden=${Boolean(marking)} open=${isBeginner}>
            <summary>Remind me how</summary>
            <p class="muted">${question && withMinusSigns(question.hint)}</p>
          </details>
        </div>
        <div class="panel stack">
          <${Score} score=${score} />
          <${SettingsPanel} report=${report} />
        </div>
      </aside>
    </div>
    <${ProgressPanel} ...${{ overview, report, onPick }} />
  `;
}

/** @param {{score: ReturnType<typeof useSession>["score"]}} props */
const Score = ({ score: { right, answered, streak, time } }) =>
  html`<dl class="stats score">
    <div><dt>Right</dt><dd>${right} of ${answered}</dd></div>
    <div><dt>In a row</dt><dd>${streak}</dd></div>
    <div><dt>Time each</dt><dd>${answered ? `${(time / answered / 1000).toFixed(1)} s` : "–"}</dd></div>
  </dl>`;

/** @param {Props & {onPick: (name: string) => void}} props */
function ProgressPanel({ overview, report, onPick }) {
  const [forgetting, setForgetting] = useState(false);
  return html`<section class="panel stack">
    <div class="row spread">
      <h2>Your progress</h2>
      <button class="button quiet small" onClick=${() => setForgetting(true)}>Start afresh</button>
    </div>
    <${Meter} report=${report} />
    ${
      report.cases.some(({ cell }) => cell)
        ? html`<${ProgressChart} concealed ...${{ overview, report, onPick }} />`
        : html`<${CaseList} cases=${report.cases} onPick=${onPick} />`
    }
    ${forgetting && html`<${Forget} report=${report} onClose=${() => setForgetting(false)} />`}
  </section>`;
}
