// Takes the place of the pages' own lib/host.js: here workers answer, and a file host has one HTML
// file for each page. So `/table/3?sit` is at `table/?at=3&sit`.

import { askDrills } from "../alone/drills.js";
import { Feed } from "../alone/feed.js";
import { isJob, runJob } from "../alone/jobs.js";
import { house, lab } from "../alone/line.js";

const ROOT = new URL("../..", import.meta.url).pathname;

export const ALONE = true;

/** @param {string} path */
export function link(path) {
  const { pathname, search } = new URL(path, location.origin);
  const [, page, at] = pathname.split("/");
  const query = [at && `at=${at}`, search.slice(1)].filter(Boolean).join("&");
  return `${ROOT}${page && `${page}/`}${query && `?${query}`}`;
}

export const segments = () => [
  location.pathname.slice(ROOT.length).split("/")[0].replace("index.html", ""),
  new URLSearchParams(location.search).get("at") ?? "",
];

/**
 * @param {string} path
 * @param {{method: string, body?: string | Blob, signal: AbortSignal}} call
 */
export async function send(path, { method, body = "", signal }) {
  if (isJob(path)) return runJob(path, String(body), signal);
  const call = { method, path, body };
  const line = /^\/(rules|lab)\b/.test(path) ? lab : house;
  const reply = path.startsWith("/drills") ? askDrills(call, signal) : line.ask(call, signal);
  const { status, text } = await reply;
  return new Response(text, { status });
}

/** @param {string} path */
export const listen = (path) => new Feed(path);
