// Preact, and the `html` tag that stands in for JSX.

import { h, htm } from "../vendor/preact.js";

export * from "../vendor/preact.js";

/** Markup. A line break next to a tag or a `${value}` drops the white space around it. */
export const html = htm.bind(h);

/** @typedef {import("preact").ComponentChildren} Children */

/**
 * A `class` attribute from those names that are not false.
 * @param {...(string | false | null | undefined)} names
 */
export const classes = (...names) => names.filter(Boolean).join(" ");
