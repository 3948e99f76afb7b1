// A field for a room's code.

import { api } from "../lib/api.js";
import { html } from "../lib/html.js";
import { Field, Form } from "./form.js";

/** @param {{page: "room" | "tv", submit: string}} props the page that the code leads to */
export function CodeForm({ page, submit }) {
  /** @param {{code: string}} fields */
  async function go({ code }) {
    // A pasted link ends with the code.
    const typed = code.match(/([^/]*)\/*$/)?.[1].replace(/[^\p{L}\d]/gu, "");
    const room = await api.get(`/rooms/${encodeURIComponent(typed || "-")}`, { token: null });
    location.assign(`/${page}/${room.code}`);
  }
  return html`<${Form} submit=${submit} onSubmit=${go}>
    <${Field} label="Room code" name="code" placeholder="WDJB-MJHT" autocapitalize="characters"
      autocomplete="off" spellcheck=${false} autofocus required />
  <//>`;
}
