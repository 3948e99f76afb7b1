// A button in the felt's corner, and the reactions that it opens.

import { Icon } from "../components/icon.js";
import { toastError } from "../components/toast.js";
import { reactionsShown } from "../felt/preferences.js";
import { REACTIONS } from "../felt/reactions.js";
import { html, useState } from "../lib/html.js";
import { useStore } from "../lib/store.js";
import { hasCompany, ownSeats } from "./session.js";

/** @param {import("./dock.js").TableProps} props */
export function Reactions({ session, view }) {
  const [isOpen, setOpen] = useState(false);
  const isShown = useStore(reactionsShown);
  if (ownSeats(view).length === 0 || !hasCompany(view) || view.status === "closed") return null;
  /** @param {Schema<"Reaction">} reaction */
  function react(reaction) {
    setOpen(false);
    session.send({ type: "react", reaction }).catch(toastError);
  }
  const choices = /** @type {Schema<"Reaction">[]} */ (Object.keys(REACTIONS)).map((reaction) => {
    const { sign, words } = REACTIONS[reaction];
    return html`<button class="emoji" aria-label=${words} title=${words} onClick=${() => react(reaction)}>${sign}</button>`;
  });
  return html`<div class="reactions" role="group" aria-label="Reactions">
    <button aria-label="React" aria-expanded=${isOpen} onClick=${() => setOpen(!isOpen)}>
      <${Icon} name=${isOpen ? "close" : "react"} />
    </button>
    ${isOpen && isShown && choices}
    ${isOpen && html`<button class="mute" onClick=${() => reactionsShown.set(!isShown)}>${isShown ? "Mute" : "Unmute"}</button>`}
  </div>`;
}
