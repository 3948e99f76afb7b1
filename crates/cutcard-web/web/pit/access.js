// The pit boss's way in, and the calls that carry their token.

import { Failure, Field, Form } from "../components/form.js";
import { ApiError, api, messageOf, once, request } from "../lib/api.js";
import { useApi } from "../lib/hooks.js";
import { html, useEffect } from "../lib/html.js";
import { pitToken } from "../lib/pit-token.js";
import { Store, useStore } from "../lib/store.js";

/** Why the last link did not work; undefined while one is being tried. */
export const linkFault = new Store(/** @type {string | undefined} */ (""));

/**
 * Gives an order as the pit boss, which acts once.
 * @param {"post" | "patch"} method
 * @param {string} path
 * @param {object} [body]
 */
export const order = (method, path, body) => once(method, path, body, { token: pitToken.value });

/**
 * `useApi` as the pit boss.
 * @param {string | null} path
 * @param {number} [refresh]
 */
export const usePit = (path, refresh) => useApi(path, { token: pitToken.value, refresh });

/** Signs this browser out once the house no longer knows its token. */
export function useTokenCheck() {
  const { error } = usePit("/pit/records?before=1", 30_000);
  useEffect(() => {
    if (error?.status === 401) pitToken.set(null);
  }, [error]);
}

export const signOut = () =>
  api.post("/sign-out", undefined, { token: pitToken.value }).then(() => pitToken.set(null));

/** Trades the code in a one-time link for a token, and takes the code out of the address. */
export async function followLink() {
  const code = new URLSearchParams(location.hash.slice(1)).get("code");
  if (!code) return;
  history.replaceState(null, "", location.pathname);
  linkFault.set(undefined);
  linkFault.set(await redeem(code).then(() => "", messageOf));
}

/** @param {string} code */
async function redeem(code) {
  pitToken.set((await api.post("/pit/sign-in", { code }, { token: null })).token);
}

/** @param {{secret: string}} fields a whole link, or the server's fixed token */
async function enter({ secret }) {
  const [, code] = secret.split("#code=");
  if (code) return redeem(code.trim());
  const token = secret.trim();
  await request("GET", "/pit/records?before=1", undefined, { token }).catch((error) => {
    const isTransient = error instanceof ApiError && error.isTransient;
    throw isTransient ? error : new Error("That is neither a link nor the pit boss's token.");
  });
  pitToken.set(token);
}

export const SignIn = () =>
  html`<div class="page entrance">
    <section class="panel stack">
      <h1>The pit</h1>
      <p class="muted">
        Tables, rules, players and reports are the pit boss's. To get in, open the one-time link that
        the server printed when it first started. For a new link, run this beside the server:
      </p>
      <pre>cutcard pit-link</pre>
      <${Failure} error=${useStore(linkFault)} />
      <${Form} submit="Enter the pit" onSubmit=${enter}>
        <${Field} label="Link or token" hint="The token is CUTCARD_PIT_TOKEN, where that is set." name="secret" type="password" autocomplete="off" required />
      <//>
    </section>
  </div>`;
