// The table's name, and the way to everything that is not play itself.

import { Icon } from "../components/icon.js";
import { toastError } from "../components/toast.js";
import { inRound } from "../felt/fold.js";
import { me } from "../lib/account.js";
import { ALONE, link } from "../lib/host.js";
import { html, useState } from "../lib/html.js";
import { limitsOf } from "../lib/rules.js";
import { isPractice, leave } from "./cashier.js";
import { InviteDialog, LeaveDialog, LogDialog, RulesDialog, SettingsDialog } from "./dialogs.js";
import { PracticeDialog } from "./practice-dialog.js";
import { coachShown } from "./preferences.js";
import { ownSeats } from "./session.js";
import { VerifyDialog } from "./verify-dialog.js";

/** @typedef {import("./dock.js").TableProps & {onClose: () => void}} DialogProps */

const SEEDED = "The cards follow from a fixed seed, and can be known in advance.";

/** @param {import("./dock.js").TableProps} props */
export function Toolbar(props) {
  const { session, view } = props;
  const [open, setOpen] = useState("");
  const tools = [
    { label: "Rules", icon: "info", dialog: RulesDialog },
    { label: "Log", icon: "list", dialog: LogDialog },
    ...(ALONE || isPractice(view)
      ? []
      : [{ label: "Verify", icon: "shield", dialog: VerifyDialog }]),
    ...(ALONE || view.owner === me.value?.id
      ? [{ label: "Set up", icon: "practice", dialog: PracticeDialog }]
      : []),
    ...(ALONE ? [] : [{ label: "Invite", icon: "invite", dialog: InviteDialog }]),
    { label: "Settings", icon: "settings", dialog: SettingsDialog },
  ];
  const flags = [
    { text: isPractice(view) && "Practice" },
    { text: view.predictable && "Seeded", title: SEEDED },
    { text: view.status === "closing" && "Closing" },
  ];
  const coach = coachShown(isPractice(view));
  const Open = open === "Leave" ? LeaveDialog : tools.find(({ label }) => label === open)?.dialog;
  function goToLobby() {
    const { latest } = session;
    if (inRound(latest) && ownSeats(latest).some(({ hands }) => hands.length > 0)) setOpen("Leave");
    else leave(session).then(() => location.assign(link("/")), toastError);
  }
  return html`
    <div class="toolbar">
      <button class="button quiet small exit" onClick=${goToLobby}>
        <${Icon} name="back" />
        ${ownSeats(view).length ? "Leave" : "Lobby"}
      </button>
      <div class="sign">
        <h1 class="ellipsis">${view.name}</h1>
        <p>
          <span>${limitsOf(view.rules)}</span>
          ${flags.map(({ text, title }) => text && html`<span class="flag" title=${title}>${text}</span>`)}
        </p>
      </div>
      ${
        me.value &&
        html`
          <${Tool} label="Coach" icon="coach" aria-pressed=${coach.value} onClick=${() => coach.set(!coach.value)} />
        `
      }
      ${tools.map(
        ({ label, icon }) => html`
          <${Tool} label=${label} icon=${icon} aria-haspopup="dialog" onClick=${() => setOpen(label)} />
        `,
      )}
      ${
        Open &&
        html`
          <${Open} ...${props} onClose=${() => setOpen("")} />
        `
      }
    </div>
  `;
}

/** @param {{label: string, icon: string}} props and the button's */
const Tool = ({ label, icon, ...button }) => html`
  <button class="button quiet small" title=${label} ...${button}>
    <${Icon} name=${icon} />
    <span class="label">${label}</span>
  </button>
`;
