// The table's name, and the way to everything that is not play itself.

import { Icon } from "../components/icon.js";
import { toastError } from "../components/toast.js";
import { inRound } from "../felt/fold.js";
import { sound } from "../felt/preferences.js";
import { clickChips } from "../felt/sound.js";
import { me } from "../lib/account.js";
import { ALONE, link } from "../lib/host.js";
import { classes, html, useLayoutEffect, useRef, useState } from "../lib/html.js";
import { handOf } from "../lib/room.js";
import { limitsOf } from "../lib/rules.js";
import { useStore } from "../lib/store.js";
import { isPractice, leave } from "./cashier.js";
import { LeaveDialog, LogDialog, SettingsDialog } from "./dialogs.js";
import { InviteDialog } from "./invite-dialog.js";
import { PracticeDialog } from "./practice-dialog.js";
import { coachShown } from "./preferences.js";
import { LeaveRoomDialog, RoomDialog } from "./room.js";
import { RulesDialog } from "./rules-dialog.js";
import { ownSeats } from "./session.js";
import { VerifyDialog } from "./verify-dialog.js";

/** @typedef {import("./dock.js").TableProps & {onClose: () => void}} DialogProps */

const SEEDED = "The cards follow from a fixed seed, and can be known in advance.";

/** @param {import("./dock.js").TableProps} props */
export function Toolbar(props) {
  const { session, view } = props;
  const [open, setOpen] = useState("");
  // A phone has room for only the first.
  const tools = [
    ...(ALONE || view.owner === me.value?.id
      ? [{ label: isPractice(view) ? "Set up" : "Bots", icon: "practice", dialog: PracticeDialog }]
      : []),
    ...(session.room ? [{ label: "Standings", icon: "podium", dialog: RoomDialog }] : []),
    ...(ALONE || view.room ? [] : [{ label: "Invite", icon: "invite", dialog: InviteDialog }]),
    { label: "Rules", icon: "info", dialog: RulesDialog },
    { label: "Log", icon: "list", dialog: LogDialog },
    ...(ALONE || isPractice(view)
      ? []
      : [{ label: "Verify", icon: "shield", dialog: VerifyDialog }]),
    { label: "Settings", icon: "settings", dialog: SettingsDialog },
  ];
  const flags = [
    { text: isPractice(view) && "Practice" },
    { text: view.room && handOf(view) },
    { text: view.predictable && "Seeded", title: SEEDED },
    { text: view.status === "closing" && !view.room && "Closing" },
  ];
  const coach = coachShown(isPractice(view));
  const Leaving = view.room ? LeaveRoomDialog : LeaveDialog;
  const Open = open === "Leave" ? Leaving : tools.find(({ label }) => label === open)?.dialog;
  function goToLobby() {
    const { latest } = session;
    const isInPlay = (/** @type {Schema<"SeatView">} */ { hands }) =>
      latest.room || (inRound(latest) && hands.length > 0);
    if (latest.status === "closed") location.assign(link("/"));
    else if (ownSeats(latest).some(isInPlay)) setOpen("Leave");
    else leave(session).then(() => location.assign(link("/")), toastError);
  }
  const [first, ...rest] = tools.map(
    ({ label, icon }) => html`
      <${Tool} label=${label} icon=${icon} aria-haspopup="dialog" onClick=${() => setOpen(label)} />
    `,
  );
  return html`
    <div class="toolbar">
      <${Tool} label=${ownSeats(view).length ? "Leave" : "Lobby"} icon="back" onClick=${goToLobby} />
      <div class="sign">
        <h1 class="ellipsis">${view.name}</h1>
        <p>
          ${flags.map(({ text, title }) => text && html`<span class="flag" title=${title}>${text}</span>`)}
          <span>${limitsOf(view.rules)}</span>
        </p>
      </div>
      ${
        me.value &&
        !view.room &&
        html`
          <${Tool} label="Coach" icon="coach" aria-pressed=${coach.value} onClick=${() => coach.set(!coach.value)} />
        `
      }
      <${SoundSwitch} />
      ${first}
      <${More}>${rest}<//>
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
  <button class="button quiet small" ...${button}><${Icon} name=${icon} />${label}</button>
`;

function SoundSwitch() {
  const isOn = useStore(sound);
  function toggle() {
    sound.set(!isOn);
    // It shows that the sound works, and a phone lets a page start its sound only during a tap.
    clickChips();
  }
  return html`<${Tool} label="Sound" icon=${isOn ? "sound" : "silence"} aria-pressed=${isOn} onClick=${toggle} />`;
}

/**
 * Tools that stand in the bar where there is room, and otherwise in a menu under one button.
 * @param {{children: import("../lib/html.js").Children}} props
 */
function More({ children }) {
  const [isOpen, setOpen] = useState(false);
  const whole = useRef(/** @type {HTMLElement | null} */ (null));
  function close() {
    // The focus must not be hidden with the menu, and a dialog gives it back to where it was.
    if (isOpen && whole.current?.contains(document.activeElement))
      whole.current.querySelector("button")?.focus();
    setOpen(false);
  }
  useLayoutEffect(() => {
    if (!isOpen) return;
    const listening = new AbortController();
    addEventListener("keydown", ({ key }) => key === "Escape" && close(), {
      signal: listening.signal,
    });
    return () => listening.abort();
  }, [isOpen]);
  return html`<div class=${classes("more", isOpen && "open")} ref=${whole}>
    <${Tool} label="More" icon="more" aria-expanded=${isOpen} onClick=${() => setOpen(!isOpen)} />
    <div class="veil" onClick=${close} />
    <div class="menu" onClickCapture=${close}>${children}</div>
  </div>`;
}
