// The player's name and money, and all that they can do with their account.

import { addLogin, ensurePlayer, me, rename, signIn, signOut, topUp } from "../lib/account.js";
import { useAction } from "../lib/hooks.js";
import { ALONE } from "../lib/host.js";
import { html, useState } from "../lib/html.js";
import { bankrollOf, money } from "../lib/money.js";
import { useStore } from "../lib/store.js";
import { LoadCopy, saveCopy } from "./copies.js";
import { Dialog } from "./dialog.js";
import { Figure } from "./figures.js";
import { Failure, Field, Form } from "./form.js";
import { Icon } from "./icon.js";

/** @typedef {Schema<"Profile">} Profile */
/** @typedef {"overview" | "name" | "login" | "sign-in" | "load"} Step */
/** @typedef {{player: Profile | null, go: (step: Step | null) => void}} StepProps */

const STEPS = {
  overview: { title: "Your account", Content: Overview },
  name: { title: "Your name", Content: Naming },
  login: { title: "Keep your bankroll", Content: NewLogin },
  "sign-in": { title: "Sign in", Content: SignIn },
  load: { title: "Load a copy", Content: LoadCopy },
};

const KEPT = ALONE ? "Your game is kept in this browser" : "A guest, known only to this browser";

export function AccountMenu() {
  const player = useStore(me);
  const [step, go] = useState(/** @type {Step | null} */ (null));
  if (player === undefined || (ALONE && !player)) return null;
  return html`
    <button
      class="account button small"
      aria-haspopup="dialog"
      onClick=${() => go(player ? "overview" : "sign-in")}
    >
      <${Icon} name="user" />
      <bdi class="name ellipsis">${player?.name ?? "Sign in"}</bdi>
      ${
        player &&
        html`
          <span class="balance">${money(bankrollOf(player))}</span>
        `
      }
    </button>
    ${
      step &&
      html`
        <${Dialog} key=${step} title=${STEPS[step].title} onClose=${() => go(null)}>
          <${STEPS[step].Content} player=${player} go=${go} />
        <//>
      `
    }
  `;
}

/** @param {StepProps} props */
function Overview({ player, go }) {
  const { busy, error, run } = useAction();
  if (!player) return null;
  return html`
    <div class="row spread">
      <p>
        <b><bdi>${player.name}</bdi></b>
        <br />
        <span class="hint">
          ${player.login ? `Signed in as ${player.login}` : KEPT}
        </span>
      </p>
      <button class="button small" onClick=${() => go("name")}>Change name</button>
    </div>
    <dl class="stats">
      <${Figure} label="Bankroll">${money(bankrollOf(player))}<//>
    </dl>
    <${Failure} error=${error} />
    <div class="row">
      ${
        player.can_top_up &&
        html`
          <button class="button primary" disabled=${busy} onClick=${() => run(topUp)}>
            Take a top-up
          </button>
        `
      }
      ${
        ALONE
          ? html`
              <button class="button" disabled=${busy} onClick=${() => run(saveCopy)}>Save a copy</button>
              <button class="button" onClick=${() => go("load")}>Load a copy</button>
            `
          : player.login
            ? html`
              <button
                class="button"
                disabled=${busy}
                onClick=${() => run(() => signOut().then(() => go(null)))}
              >
                Sign out
              </button>
            `
            : html`
              <button class="button primary" onClick=${() => go("login")}>Add a login</button>
              <button class="button" onClick=${() => go("sign-in")}>Sign in</button>
            `
      }
    </div>
  `;
}

/** @param {StepProps} props */
function Naming({ player, go }) {
  /** @param {{name: string}} fields */
  const save = ({ name }) =>
    (player ? rename(name) : ensurePlayer(name)).then(() => go("overview"));
  return html`
    <${Form} submit="Save" onSubmit=${save}>
      <${Field}
        label="Name"
        name="name"
        defaultValue=${player?.name}
        maxlength="40"
        autocomplete="nickname"
        autofocus
        required
      />
    <//>
  `;
}

/** @param {StepProps} props */
function NewLogin({ go }) {
  /** @param {Schema<"Credentials">} credentials */
  const save = (credentials) => addLogin(credentials).then(() => go("overview"));
  return html`
    <${Form} submit="Add the login" onSubmit=${save}>
      <p class="muted">With a login, your money and your history follow you to any browser.</p>
      <${CredentialFields}
        autocomplete="new-password"
        hint="At least 8 characters. It cannot be reset, so keep it safe."
      />
    <//>
  `;
}

/** @param {StepProps} props */
function SignIn({ player, go }) {
  /** @param {Schema<"Credentials">} credentials */
  const enter = (credentials) => signIn(credentials).then(() => go(null));
  return html`
    <${Form} submit="Sign in" onSubmit=${enter}>
      ${
        player &&
        html`
          <p class="notice">Signing in leaves this guest's money and history behind.</p>
        `
      }
      <${CredentialFields} autocomplete="current-password" />
    <//>
    ${
      !player &&
      html`
        <p class="row spread hint">
          You need no account to play.
          <button class="button small" onClick=${() => go("name")}>Start as a guest</button>
        </p>
      `
    }
  `;
}

/** @param {{autocomplete: string, hint?: string}} props the password's */
const CredentialFields = ({ autocomplete, hint }) => html`
  <${Field}
    label="Login"
    name="login"
    autocomplete="username"
    autocapitalize="none"
    autofocus
    required
  />
  <${Field} label="Password" name="password" type="password" required ...${{ autocomplete, hint }} />
`;
