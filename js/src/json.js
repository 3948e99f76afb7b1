// Values on their way to the module.

import { failure } from "./pool/module.js";

/**
 * A value as JSON. Left to itself, `JSON.stringify` would turn `NaN` into `null`, which asks for a
 * default, and a `Map` into an empty object.
 * @param {unknown} value
 */
export function json(value) {
  return JSON.stringify(value ?? {}, (key, part) => {
    const lost =
      ["bigint", "function", "symbol"].includes(typeof part) ||
      (typeof part === "number" && !Number.isFinite(part)) ||
      part instanceof Map ||
      part instanceof Set;
    if (!lost) return part;
    const found = typeof part === "number" ? part : `a ${part.constructor.name}`;
    throw failure(
      "invalid_request",
      `${key && `${key}: `}found ${found}, which JSON cannot hold`,
      400,
    );
  });
}
