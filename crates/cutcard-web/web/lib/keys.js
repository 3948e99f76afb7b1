// Keys press the button that names them in `aria-keyshortcuts`.

import { persisted } from "./store.js";

/** Whether the keys are on. */
export const shortcuts = persisted("shortcuts", true);

/** @param {KeyboardEvent} event */
export function pressButtonFor(event) {
  const target = /** @type {Element} */ (event.target);
  const isSpace = event.key === " ";
  const typedIn = "input:not([type=checkbox]), textarea";
  const isTaken = target.closest(isSpace ? "input, textarea, select, button, a, summary" : typedIn);
  const modified = event.ctrlKey || event.metaKey || event.altKey;
  if (!shortcuts.value || isTaken || modified || document.querySelector("dialog[open]")) return;
  // A list that still has the focus would take a letter to choose by.
  if (target.closest("select") && /^[a-z]$/i.test(event.key)) event.preventDefault();
  const name = isSpace ? "Space" : event.key.toUpperCase();
  const button = document.querySelector(`[aria-keyshortcuts="${CSS.escape(name)}"]`);
  if (!(button instanceof HTMLElement)) return;
  event.preventDefault();
  // A key that is held down must not answer one prompt after another.
  if (!event.repeat) button.click();
}
