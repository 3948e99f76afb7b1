// Keys press the button that names them in `aria-keyshortcuts`.

import { kept } from "./store.js";

/** Whether the keys are on. */
export const shortcuts = kept("shortcuts", true);

/** @param {KeyboardEvent} event */
export function pressButtonFor(event) {
  const target = /** @type {Element} */ (event.target);
  const isSpace = event.key === " ";
  const isTaken = target.closest(isSpace ? "input, select, button, a, summary" : "input, select");
  const modified = event.ctrlKey || event.metaKey || event.altKey;
  if (!shortcuts.value || isTaken || modified || document.querySelector("dialog[open]")) return;
  const name = isSpace ? "Space" : event.key.toUpperCase();
  const button = document.querySelector(`[aria-keyshortcuts="${CSS.escape(name)}"]`);
  if (!(button instanceof HTMLElement)) return;
  event.preventDefault();
  // A key that is held down must not answer one prompt after another.
  if (!event.repeat) button.click();
}
