// Short messages that show at the top of the page and go by themselves.

import { messageOf } from "../lib/api.js";
import { classes, html } from "../lib/html.js";
import { Store, useStore } from "../lib/store.js";

const SHOWN_FOR = 4500;
const latest = new Store(/** @type {{text: string, bad: boolean} | null} */ (null));

/** @param {string} text */
export function toast(text, bad = false) {
  const shown = { text, bad };
  latest.set(shown);
  setTimeout(() => latest.value === shown && latest.set(null), SHOWN_FOR);
}

/** @param {unknown} error */
export const toastError = (error) => toast(messageOf(error), true);

export function Toasts() {
  const shown = useStore(latest);
  return html`
    <div class="toasts" role="status">
      ${
        shown &&
        html`
          <p key=${shown} class=${classes("toast", shown.bad && "bad")}>${shown.text}</p>
        `
      }
    </div>
  `;
}
