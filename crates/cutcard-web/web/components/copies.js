// With no server, a file is the way to keep a game safe, or to move it to another browser.

import { api, download } from "../lib/api.js";
import { course, progress } from "../lib/course.js";
import { textOf } from "../lib/files.js";
import { link } from "../lib/host.js";
import { html } from "../lib/html.js";
import { Field, Form } from "./form.js";

const FORMAT = 1;
/** In KiB. Ten tables full of bots, with all the rounds that they keep, come to a quarter of it. */
const LARGEST_COPY = 32 * 1024;

export async function saveCopy() {
  const house = await api.get("/copy");
  const copy = { cutcard_copy: FORMAT, house, course: course.value, progress: progress.value };
  const name = `cutcard-${new Date().toLocaleDateString("sv")}.json`;
  download(name, new Blob([JSON.stringify(copy)], { type: "application/json" }));
}

/** @param {File} file */
async function copyIn(file) {
  const text = await textOf(file, LARGEST_COPY);
  let copy;
  try {
    copy = JSON.parse(text);
  } catch (error) {
    throw new Error(`${file.name} is not a whole copy: ${/** @type {Error} */ (error).message}.`);
  }
  if (copy?.cutcard_copy > FORMAT) throw new Error(`A newer cutcard saved ${file.name}.`);
  if (copy?.cutcard_copy !== FORMAT || !copy.house?.account || !copy.course) {
    throw new Error(`${file.name} is not a file from Save a copy.`);
  }
  return copy;
}

/** Nothing is replaced until all of the copy has been accepted. @param {{file: File}} fields */
async function load({ file }) {
  const copy = await copyIn(file);
  await api.post("/drills/progress", { course: copy.course, progress: copy.progress ?? undefined });
  await api.put("/copy", copy.house);
  course.set(copy.course);
  progress.set(copy.progress ?? null);
  location.assign(link("/"));
}

export const LoadCopy = () => html`
  <${Form} submit="Replace my game" onSubmit=${load}>
    <p class="notice">The copy takes the place of your bankroll, your tables and your progress in the drills.</p>
    <${Field} label="A file from Save a copy" name="file" type="file" required />
  <//>
`;
