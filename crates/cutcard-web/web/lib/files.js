// Files that people bring. The server reads them, as the commands do.

import { api } from "./api.js";

/** @param {Blob[]} files @param {number} largest in KiB @param {string} name */
function checkSize(files, largest, name) {
  if (new Blob(files).size > largest * 1024) {
    throw new Error(`${name} is over the limit of ${largest.toLocaleString("en-GB")} KiB.`);
  }
}

/**
 * A file's text, in whichever encoding it was saved.
 * @param {File} file
 * @param {number} largest the most that it may hold, in KiB
 * @returns {Promise<string>}
 */
export async function textOf(file, largest) {
  checkSize([file], largest, file.name);
  const text = await api.post("/lab/text", file);
  if (!text.trim()) throw new Error(`${file.name} is empty.`);
  return text;
}

/**
 * A player file's text, if it still fits in a request beside the rules and a chart.
 * @param {File} file
 */
export const playerIn = (file) => textOf(file, 48);

/**
 * The chart that some files of any layout make, as CSV.
 * @param {(Blob | File)[]} files
 * @returns {Promise<string>}
 */
export async function chartIn(files) {
  checkSize(files, 1024, "The chart");
  const parts = JSON.stringify(files.map((file) => ["name" in file ? file.name : "", file.size]));
  const query = new URLSearchParams({ files: parts });
  return (await api.post(`/lab/chart/read?${query}`, new Blob(files))).csv;
}
