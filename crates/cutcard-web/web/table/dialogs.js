// The table's smaller dialogs.

import { AccountMenu } from "../components/account-menu.js";
import { Dialog, FormDialog } from "../components/dialog.js";
import { Failure, Field, Form, Switch } from "../components/form.js";
import { quickPace, reactionsShown } from "../felt/preferences.js";
import { ensurePlayer, guestName, me, rename } from "../lib/account.js";
import { useAction } from "../lib/hooks.js";
import { ALONE } from "../lib/host.js";
import { classes, html, useState } from "../lib/html.js";
import { shortcuts } from "../lib/keys.js";
import { useStore } from "../lib/store.js";
import { isPractice, leave } from "./cashier.js";
import { ownSeats } from "./session.js";

/** @import { Children } from "../lib/html.js" */
/** @import { DialogProps } from "./toolbar.js" */

/** @param {{of: [term: Children, description: Children][], class?: string}} props */
export const Facts = ({ of, class: kind }) => html`
  <dl class=${classes("facts", kind)}>
    ${of.map(([term, description]) => html`<dt>${term}</dt><dd>${description}</dd>`)}
  </dl>
`;

/** @param {DialogProps} props */
export function LogDialog({ session, view, onClose }) {
  /** @type {import("./session.js").LogLine[][]} */
  const rounds = [];
  for (const line of useStore(session.log)) {
    if (line.opensRound || rounds.length === 0) rounds.unshift([]);
    rounds[0].push(line);
  }
  return html`
    <${Dialog} title="Since you arrived" onClose=${onClose}>
      ${
        rounds.length === 0 &&
        html`
          <p class="muted">Nothing has happened yet.</p>
        `
      }
      ${rounds.map(
        (lines) => html`
          <ol class="plain log">
            ${lines.map(
              ({ text, opensRound }) => html`
                <li class=${opensRound ? "eyebrow" : ""}>${text}</li>
              `,
            )}
          </ol>
        `,
      )}
      <p class="hint" hidden=${ALONE || Boolean(view.room)}>
        ${isPractice(view) ? "Practice rounds are not kept once the table closes." : html`<a href="/me">My play</a> has all your rounds, and replays them.`}
      </p>
    <//>
  `;
}

const KEYS = [
  ["H S D P R", "Hit, stand, double, split, surrender or rescue, early too"],
  ["I E N", "Insure, even money, no thanks"],
  ["1 2 3 …", "Chips, from the smallest"],
  ["T", "Aim the chips at the next side bet"],
  ["U C B X", "Undo, clear, repeat the bet, twice the bet"],
  ["M", "In a room, the largest bet"],
  ["Space O", "Deal, sit out"],
  ["A", "Ask the coach for a hint"],
  ["Z Y", "Undo and redo a move at a practice table"],
];

/** @param {string} key */
const keycap = (key) => html`<kbd>${key}</kbd>`;

/** @param {{label: string, store: import("../lib/store.js").Store<boolean>}} props */
export const Preference = ({ label, store }) => html`
  <${Switch}
    label=${label}
    checked=${useStore(store)}
    onValue=${(/** @type {boolean} */ on) => store.set(on)}
  />
`;

/** @param {DialogProps} props */
export function SettingsDialog({ session, view, onClose }) {
  const seats = ownSeats(view).filter(({ leaving }) => !leaving && !view.room);
  const { error, run } = useAction();
  return html`
    <${Dialog} title="Settings" onClose=${onClose}>
      <div class="row spread masthead-stand-in">
        <${AccountMenu} />
        ${!ALONE && html`<a class="button small" href="/me">My play</a>`}
      </div>
      <div>
        <${Preference} label="Faster dealing" store=${quickPace} />
        ${!ALONE && html`<${Preference} label="Show reactions" store=${reactionsShown} />`}
        <${Preference} label="Keys" store=${shortcuts} />
      </div>
      <${Facts} class="keys" of=${KEYS.map(([keys, what]) => [keys.split(" ").map(keycap), what])} />
      <${Failure} error=${error} />
      <div class="row">
        ${seats.map(
          ({ seat }) => html`
            <button
              class="button small"
              onClick=${() => run(() => leave(session, [seat]).then(onClose))}
            >
              Give up seat ${seat}
            </button>
          `,
        )}
      </div>
    <//>
  `;
}

/**
 * Asks before a seat is given up in the middle of a hand.
 * @param {DialogProps} props
 */
export const LeaveDialog = ({ session, onClose }) => html`
  <${FormDialog} title="You are in a hand" aboutTheHand onClose=${onClose}
    submit="Leave after this hand" onSubmit=${() => leave(session).then(onClose)}>
    <p class="muted">Play it out first. You can give up your seat as soon as it is over.</p>
  <//>
`;

/**
 * Asks a newcomer what the table should call them. They need not say.
 * @param {{toQueue: boolean, onNamed: () => void, onClose: () => void}} props
 */
export function NameDialog({ toQueue, onNamed, onClose }) {
  // One who has opened a practice table is a guest already.
  const [usual] = useState(() => me.value?.name ?? guestName());
  /** @param {{name: string}} fields */
  async function save(fields) {
    const name = fields.name.trim() || usual;
    if (!me.value) await ensurePlayer(name);
    else if (name !== me.value.name) await rename(name);
    onNamed();
  }
  return html`
    <${Dialog} title=${toQueue ? "Join the queue" : "Take a seat"} onClose=${onClose}>
      <${Form} submit=${toQueue ? "Join" : "Sit down"} onSubmit=${save}>
        <${Field}
          label="Your name"
          name="name"
          placeholder=${usual}
          maxlength="40"
          autocomplete="nickname"
          autofocus
          hint="You can leave this blank. You start with 1,000 in play money."
        />
      <//>
      ${!me.value && html`<div class="row spread hint">Have a login?<${AccountMenu} /></div>`}
    <//>
  `;
}
