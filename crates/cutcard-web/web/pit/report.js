// Asking for a report in the browser's own time zone.

import { download, request } from "../lib/api.js";
import { useEffect } from "../lib/html.js";
import { pitToken } from "../lib/pit-token.js";
import { Store, useStore } from "../lib/store.js";
import { usePit } from "./access.js";

/**
 * A report's query; what is empty is left out. `days` stands for a `from` that keeps up with the
 * calendar: 1 is today.
 * @typedef {Record<string, string | undefined>} Question
 */

const zone = new Store(new Intl.DateTimeFormat().resolvedOptions().timeZone);

/** For a server that has no list of time zones: `+05:30`. */
const offset = () =>
  new Date().toLocaleString("en", { timeZoneName: "longOffset" }).split("GMT")[1] || "+00:00";

/**
 * The date so many days before today, as the server reads it.
 * @param {number} days
 */
function daysAgo(days) {
  const now = new Date();
  const date = Date.UTC(now.getFullYear(), now.getMonth(), now.getDate() - days);
  return new Date(date).toISOString().slice(0, 10);
}

const today = new Store(daysAgo(0));
setInterval(() => today.value === daysAgo(0) || today.set(daysAgo(0)), 1000);

/**
 * The question with a date for its `days`.
 * @param {Question} question
 * @returns {Question}
 */
export const dated = ({ days = "", ...rest }) =>
  /^[1-9]\d{0,3}$/.test(days) ? { ...rest, from: daysAgo(Number(days) - 1) } : rest;

/** @param {Question} question */
export const queryOf = (question) =>
  new URLSearchParams(
    Object.entries(question).flatMap(([key, value]) => (value ? [[key, value]] : [])),
  );

/**
 * @param {Question} question
 * @param {number} [refresh]
 * @returns {{report: Schema<"HouseReport"> | null, error: Error | null}}
 */
export function useReport(question, refresh) {
  useStore(today);
  const query = queryOf({ ...dated(question), zone: useStore(zone) });
  const { data, error } = usePit(`/pit/report?${query}`, refresh);
  const isUnknownZone = error?.code === "unknown_zone";
  useEffect(() => {
    if (isUnknownZone) zone.set(offset());
  }, [isUnknownZone]);
  return { report: data, error: isUnknownZone ? null : error };
}

/** @param {Question} question */
export async function downloadReport(question) {
  const path = `/pit/report.csv?${queryOf({ ...dated(question), zone: zone.value })}`;
  const response = await request("GET", path, undefined, { token: pitToken.value });
  const name = response.headers.get("content-disposition")?.split('"')[1];
  download(name ?? "cutcard.csv", await response.blob());
}
