import { Dialog } from "../components/dialog.js";
import { RulesForm } from "../components/rules-form.js";
import { useApi } from "../lib/hooks.js";
import { ALONE, link } from "../lib/host.js";
import { html, useState } from "../lib/html.js";
import { openPractice } from "../lib/new-table.js";

export function PracticeCard() {
  const [open, setOpen] = useState(false);
  // An app on a home screen starts here, and has no history to go back through.
  const { data: latest } = useApi(ALONE ? "/practice/latest" : null);
  return html`
    <li class="panel tile table-card practice">
      <div class="miniature">
        <h2 class="ellipsis">Practice table</h2>
        <p>Your rules, your ${ALONE ? "cards" : "friends"}</p>
      </div>
      <p class="muted highlights">
        A private table with free chips. Take a move back, deal yourself any hand, and fill the
        seats with ${ALONE ? "bots" : "friends or bots"}.
      </p>
      <div class="ways-in">
        <button class="button" onClick=${() => setOpen(true)}>Open a practice table</button>
        ${latest && html`<a class="button" href=${link(`/table/${latest}`)}>Resume</a>`}
      </div>
      ${
        open &&
        html`
          <${Dialog} title="Open a practice table" wide onClose=${() => setOpen(false)}>
            <${RulesForm} submit="Open the table" onSubmit=${openPractice} />
          <//>
        `
      }
    </li>
  `;
}
