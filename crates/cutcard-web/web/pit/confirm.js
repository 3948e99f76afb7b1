import { FormDialog } from "../components/dialog.js";
import { Field } from "../components/form.js";
import { toast } from "../components/toast.js";
import { html } from "../lib/html.js";

/**
 * @typedef {object} Confirmation something that the pit boss confirms before it is done
 * @property {string} title
 * @property {string} effect what it will do
 * @property {string} done
 * @property {string} [readers] who can read its reason, where it takes one
 * @property {import("../lib/html.js").Children} [fields]
 * @property {(fields: any) => Promise<unknown>} send
 */

/** @param {{confirmation: Confirmation, onClose: () => void}} props */
export function ConfirmDialog({ confirmation, onClose }) {
  /** @param {object} fields */
  async function send(fields) {
    await confirmation.send(fields);
    toast(confirmation.done);
    onClose();
  }
  return html`<${FormDialog} title=${confirmation.title} onClose=${onClose}
    submit=${confirmation.title} onSubmit=${send}>
    <p class="muted">${confirmation.effect}</p>
    ${confirmation.fields}
    ${confirmation.readers && html`<${Field} label="Reason" hint="It is recorded, and ${confirmation.readers} can read it." name="reason" required maxlength="500" autocomplete="off" />`}
  <//>`;
}
