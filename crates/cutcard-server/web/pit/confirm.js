import { Dialog } from "../components/dialog.js";
import { Field, Form } from "../components/form.js";
import { toast } from "../components/toast.js";
import { html } from "../lib/html.js";

/**
 * @typedef {object} Deed something that the pit boss confirms before it is done
 * @property {string} title
 * @property {string} effect what it will do
 * @property {string} done
 * @property {string} [readers] who can read its reason, where it takes one
 * @property {import("../lib/html.js").Children} [fields]
 * @property {(fields: any) => Promise<unknown>} send
 */

/** @param {{deed: Deed, onClose: () => void}} props */
export function ConfirmDialog({ deed, onClose }) {
  /** @param {object} fields */
  async function send(fields) {
    await deed.send(fields);
    toast(deed.done);
    onClose();
  }
  return html`<${Dialog} title=${deed.title} onClose=${onClose}>
    <${Form} submit=${deed.title} onSubmit=${send}>
      <p class="muted">${deed.effect}</p>
      ${deed.fields}
      ${deed.readers && html`<${Field} label="Reason" hint="It is recorded, and ${deed.readers} can read it." name="reason" required maxlength="500" autocomplete="off" />`}
    <//>
  <//>`;
}
