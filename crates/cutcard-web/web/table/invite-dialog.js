// The table's link for friends, and a code for their phones to scan.

import { Dialog } from "../components/dialog.js";
import { Failure, Field } from "../components/form.js";
import { useApi } from "../lib/hooks.js";
import { html, useState } from "../lib/html.js";

/** @typedef {Schema<"Invitation">} Invitation */

/** @param {import("./toolbar.js").DialogProps} props */
export function InviteDialog({ view, onClose }) {
  const { data, error } = useApi(`/invite?table=${view.id}`);
  return html`<${Dialog} title="Invite friends" onClose=${onClose}>
    <${Failure} error=${error} />
    ${data && html`<${Ways} ...${data} />`}
  <//>`;
}

/** @param {Invitation} invitation */
function Ways({ link, reach, qr }) {
  if (reach === "not_shared" || reach === "no_network")
    return html`<${OnlyHere} reach=${reach} /><${Link} link=${link} />`;
  return html`<div class="invitation">
    <${QrCode} rows=${qr} />
    <div class="stack">
      <p>
        ${reach === "public" ? "Friends anywhere" : "Friends on the same Wi-Fi"} can scan this to
        watch or to take a seat.
      </p>
      <${Link} link=${link} />
    </div>
  </div>`;
}

/** @param {Pick<Invitation, "reach">} props */
function OnlyHere({ reach }) {
  const port = ["", "2121"].includes(location.port) ? "" : ` --listen 0.0.0.0:${location.port}`;
  return html`<div class="notice stack tight">
    <h3>This link works only on this computer</h3>
    ${
      reach === "no_network"
        ? html`<p>It is on no home network. Join one, and open Invite again.</p>`
        : html`<p>To let in the phones and laptops at home, stop cutcard and start it like this:</p>
            <pre>cutcard --share${port}</pre>`
    }
  </div>`;
}

/** @param {{rows: string[]}} props in which `1` is dark */
function QrCode({ rows }) {
  const squares = rows.flatMap((row, y) =>
    [...row].map((module, x) => (module === "1" ? `M${x} ${y}h1v1h-1z` : "")),
  );
  return html`<svg class="qr-code" viewBox="0 0 ${rows.length} ${rows.length}" role="img" aria-label="The link as a QR code">
    <path d=${squares.join("")} />
  </svg>`;
}

/** @param {{link: string}} props */
function Link({ link }) {
  const [copied, setCopied] = useState(false);
  async function copy() {
    /** @type {HTMLInputElement | null} */ (document.querySelector("dialog input"))?.select();
    // Plain http has no clipboard object, only the older command.
    const written = navigator.clipboard?.writeText(link).then(
      () => true,
      () => false,
    );
    setCopied((await written) || document.execCommand("copy"));
  }
  return html`<div class="field-and-button">
    <${Field} label="Link to this table" readonly value=${link} />
    <button class="button primary" aria-live="polite" onClick=${copy}>${copied ? "Copied" : "Copy"}</button>
  </div>`;
}
