// Asking for a report in the browser's own time zone.

import { download, request } from "../lib/api.js";
import { useEffect } from "../lib/html.js";
import { Store, useStore } from "../lib/store.js";
import { pitToken, usePit } from "./access.js";

/** @typedef {Record<string, string | undefined>} Question a report's query; what is empty is left out */

const zone = new Store(new Intl.DateTimeFormat().resolvedOptions().timeZone);

/** For a server that has no list of time zones: `+05:30`. */
const offset = () =>
  new Date().toLocaleString("en", { timeZoneName: "longOffset" }).split("GMT")[1] || "+00:00";

/**
 * The date so many days before today, as the server reads it.
 * @param {number} days
 */
export function daysAgo(days) {
  const now = new Date();
  const date = Date.UTC(now.getFullYear(), now.getMonth(), now.getDate() - days);
  return new Date(date).toISOString().slice(0, 10);
}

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
  const query = queryOf({ ...question, zone: useStore(zone) });
  const { data, error } = usePit(`/pit/report?${query}`, refresh);
  const isUnknownZone = error?.code === "unknown_zone";
  useEffect(() => {
    if (isUnknownZone) zone.set(offset());
  }, [isUnknownZone]);
  return { report: data, error: isUnknownZone ? null : error };
}

/** @param {Question} question */
export async function downloadReport(question) {
  const path = `/pit/report.csv?${queryOf({ ...question, zone: zone.value })}`;
  const response = await request("GET", path, undefined, { token: pitToken.value });
  download(`cutcard-by-${question.by}.csv`, await response.blob());
}
