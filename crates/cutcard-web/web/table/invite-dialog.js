// The table's link for friends.

import { Dialog } from "../components/dialog.js";
import { Failure } from "../components/form.js";
import { Ways } from "../components/invitation.js";
import { useApi } from "../lib/hooks.js";
import { html } from "../lib/html.js";

/** @param {import("./toolbar.js").DialogProps} props */
export function InviteDialog({ view, onClose }) {
  const { data, error } = useApi(`/invite?table=${view.id}`);
  return html`<${Dialog} title="Invite friends" onClose=${onClose}>
    <${Failure} error=${error} />
    ${data && html`<${Ways} invitation=${data} label="Link to this table" purpose="watch or to take a seat" />`}
  <//>`;
}
