// A link for friends, and a code for their phones to scan. It needs /styles/invitation.css.

import { html, useRef, useState } from "../lib/html.js";
import { Field } from "./form.js";

/** @typedef {Schema<"Invitation">} Invitation */

/** @param {Invitation} invitation */
export const isForHereOnly = ({ reach }) => reach === "not_shared" || reach === "no_network";

/** @param {{invitation: Invitation, label: string, purpose: string}} props */
export function Ways({ invitation, label, purpose }) {
  const { link, reach, qr } = invitation;
  if (isForHereOnly(invitation))
    return html`<${OnlyHere} reach=${reach} /><${Link} label=${label} link=${link} />`;
  return html`<div class="invitation">
    <${QrCode} rows=${qr} />
    <div class="stack">
      <p>
        ${reach === "public" ? "Friends anywhere" : "Friends on the same Wi-Fi"} can scan this to
        ${" "}${purpose}.
      </p>
      <${Link} label=${label} link=${link} />
    </div>
  </div>`;
}

/** @param {Pick<Invitation, "reach">} props */
export function OnlyHere({ reach }) {
  const port = ["", "2121"].includes(location.port) ? "" : ` --listen 0.0.0.0:${location.port}`;
  return html`<div class="notice stack tight">
    <h3>This link works only on this computer</h3>
    ${
      reach === "no_network"
        ? html`<p>It is on no home network. Join one, and look here again.</p>`
        : html`<p>To let in the phones and laptops at home, stop cutcard and start it like this:</p>
            <pre>cutcard --share${port}</pre>`
    }
  </div>`;
}

/** @param {{rows: string[]}} props in which `1` is dark */
export function QrCode({ rows }) {
  const squares = rows.flatMap((row, y) =>
    [...row].map((module, x) => (module === "1" ? `M${x} ${y}h1v1h-1z` : "")),
  );
  return html`<svg class="qr-code" viewBox="0 0 ${rows.length} ${rows.length}" role="img" aria-label="The link as a QR code">
    <path d=${squares.join("")} />
  </svg>`;
}

/** @param {{label: string, link: string}} props */
function Link({ label, link }) {
  const whole = useRef(/** @type {HTMLElement | null} */ (null));
  const [copied, setCopied] = useState(false);
  async function copy() {
    whole.current?.querySelector("input")?.select();
    // Plain http has no clipboard object, only the older command.
    const written = navigator.clipboard?.writeText(link).then(
      () => true,
      () => false,
    );
    setCopied((await written) || document.execCommand("copy"));
  }
  return html`<div class="field-and-button" ref=${whole}>
    <${Field} label=${label} readonly value=${link} />
    <button class="button primary" aria-live="polite" onClick=${copy}>${copied ? "Copied" : "Copy"}</button>
  </div>`;
}
