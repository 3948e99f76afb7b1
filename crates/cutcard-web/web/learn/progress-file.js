// Carrying progress to another browser, or to and from `cutcard train`.

import { FormDialog } from "../components/dialog.js";
import { Field } from "../components/form.js";
import { download } from "../lib/api.js";
import { progress } from "../lib/course.js";
import { textOf } from "../lib/files.js";
import { html } from "../lib/html.js";
import { overviewWith } from "./learner.js";

/** What still fits in a request beside the course, in KiB. */
const LARGEST_FILE = 60;

export const saveProgress = () =>
  download(
    "progress.json",
    new Blob([JSON.stringify(progress.value)], { type: "application/json" }),
  );

/** @param {{onClose: () => void}} props */
export function LoadProgress({ onClose }) {
  /** @param {{file: File}} fields */
  async function load({ file }) {
    const text = await textOf(file, LARGEST_FILE);
    let loaded;
    try {
      loaded = JSON.parse(text);
    } catch {
      throw new Error(`${file.name} is not a progress file.`);
    }
    await overviewWith({ progress: loaded });
    progress.set(loaded);
    onClose();
  }
  return html`<${FormDialog} title="Load progress" onClose=${onClose}
    submit="Replace my progress" onSubmit=${load}>
    <${Field} label="Progress file" name="file" type="file" required
      hint="One saved from this page, or the progress.json of cutcard train." />
  <//>`;
}

/** @param {{report: import("./learner.js").Report, onClose: () => void}} props */
export function Forget({ report, onClose }) {
  function forget() {
    const others = Object.entries(progress.value?.drills ?? {}).filter(
      ([name]) => name !== report.drill,
    );
    progress.set(progress.value && { ...progress.value, drills: Object.fromEntries(others) });
    onClose();
  }
  return html`<${FormDialog} title="Start afresh?" onClose=${onClose}
    submit="Forget my answers" onSubmit=${forget}>
    <p>This forgets your answers in ${report.title.toLowerCase()}. The other drills keep theirs.</p>
  <//>`;
}
