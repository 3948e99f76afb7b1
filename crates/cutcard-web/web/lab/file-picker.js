import { html } from "../lib/html.js";

/**
 * A button that asks for a file, or for several.
 * @param {{label: string, class: string, multiple?: boolean, onFiles: (files: File[]) => void}} props
 */
export function FilePicker({ label, class: look, multiple, onFiles }) {
  /** @param {{currentTarget: HTMLInputElement}} event */
  function choose({ currentTarget: input }) {
    if (input.files?.length) onFiles([...input.files]);
    // The same file may be chosen again once it has been mended.
    input.value = "";
  }
  return html`
    <label class="button picker focus-frame ${look}">
      <input class="visually-hidden" type="file" multiple=${multiple} onChange=${choose} />
      ${label}
    </label>
  `;
}
