// What a room's host can do to a player, or to the room.

import { html, useState } from "../lib/html.js";
import { FormDialog } from "./dialog.js";
import { Icon } from "./icon.js";

/** @import { Room, Standing } from "../lib/room.js" */

/**
 * A button that asks before it acts. Other props go to the button.
 * @param {{question: string, detail: string, submit: string, act: () => Promise<unknown>,
 *   children: import("../lib/html.js").Children}} props
 */
function Confirmed({ question, detail, submit, act, children, ...button }) {
  const [isAsking, setAsking] = useState(false);
  const close = () => setAsking(false);
  return html`<button aria-haspopup="dialog" ...${button} onClick=${() => setAsking(true)}>${children}</button>
    ${
      isAsking &&
      html`<${FormDialog} title=${question} submit=${submit} onSubmit=${() => act().then(close)} onClose=${close}>
        <p class="muted">${detail}</p>
      <//>`
    }`;
}

/** @param {{room: Room, standing: Standing}} props */
export function RemoveButton({ room, standing: { player, name, bot } }) {
  if (player === room.view.value?.host) return html`<span class="remove" />`;
  return html`<${Confirmed}
    class="button quiet small remove"
    aria-label="Remove ${name}"
    question="Remove ${name}?"
    detail=${bot ? "The bot leaves the room." : "They leave the room and its standings, and cannot come back."}
    submit="Remove"
    act=${() => room.order("remove", { player })}
  >
    <${Icon} name="close" />
  <//>`;
}

/** @param {{room: Room}} props */
export function EndButton({ room }) {
  const hasStarted = room.view.value?.state === "playing";
  return html`<${Confirmed}
    class="button danger"
    question="End the room?"
    detail=${hasStarted ? "The hands in progress are played out, and then the standings are final." : "Nobody can join it or start it after this."}
    submit="End it"
    act=${() => room.order("end")}
  >
    End the room
  <//>`;
}
