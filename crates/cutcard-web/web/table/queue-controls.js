// What a full table offers: a place in its queue, or a table like it.

import { toastError } from "../components/toast.js";
import { html } from "../lib/html.js";
import { goToTableLike, openPractice } from "../lib/new-table.js";
import { isPractice, leave } from "./cashier.js";
import { ownWaiter } from "./session.js";

/** @param {import("./dock.js").TableProps & import("./dock.js").WaysIn} props */
export function QueueControls({ session, view, onQueue }) {
  const leaveQueue = () => leave(session, []);
  const goElsewhere = () => (isPractice(view) ? openPractice(view.rules) : goToTableLike(view.id));
  return html`<div class="controls">
    ${
      ownWaiter(view)
        ? html`<button class="button big" onClick=${() => leaveQueue().catch(toastError)}>Leave the queue</button>`
        : html`<button class="button primary big" onClick=${onQueue}>Join the queue</button>`
    }
    <button class="button big" onClick=${() => leaveQueue().then(goElsewhere).catch(toastError)}>A table like it</button>
  </div>`;
}
