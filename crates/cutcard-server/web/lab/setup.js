// The set-up, which the page's address always describes.

import { Field } from "../components/form.js";
import { html } from "../lib/html.js";
import { Store, useStore } from "../lib/store.js";
import { fromLink, toLink } from "./link.js";
import { faultOf } from "./reading.js";
import { SETTINGS } from "./settings.js";

/** @import { Key, Setup } from "./settings.js" */

/** Safari refuses a page that rewrites its address too often. */
const ADDRESS_PAUSE = 150;

/** The link that was last opened, as against edited. */
export const opened = new Store(fromLink(location.hash.slice(1)));
export const current = new Store(opened.value.setup);

export const useSetup = () => useStore(current);

/** @param {Partial<Setup>} changes */
export const change = (changes) => current.set({ ...current.value, ...changes });

/** @param {Setup} setup */
export const addressOf = (setup) => `${location.origin}/lab#${toLink(setup)}`.replace(/#$/, "");

/** @param {string} fragment */
export function openLink(fragment) {
  opened.set(fromLink(fragment));
  current.set(opened.value.setup);
}

let timer = 0;
current.subscribe((setup) => {
  clearTimeout(timer);
  timer = window.setTimeout(() => history.replaceState(null, "", addressOf(setup)), ADDRESS_PAUSE);
});
addEventListener("hashchange", ({ newURL }) => openLink(new URL(newURL).hash.slice(1)));

/**
 * The field of one setting. Other props go to the `Field`.
 * @param {{name: Key} & Record<string, unknown>} props
 */
export function Setting({ name, ...rest }) {
  const setup = useSetup();
  const { label, options, kind, blank } = SETTINGS[name];
  return html`
    <${Field}
      ...${{ label, options }}
      value=${setup[name]}
      placeholder=${blank}
      inputmode=${kind && kind !== "count" ? "decimal" : undefined}
      fault=${faultOf(setup, name)}
      onValue=${(/** @type {string} */ value) => change({ [name]: value })}
      ...${rest}
    />
  `;
}

/** @param {{names: Key[]}} props */
export const Settings = ({ names }) =>
  names.map(
    (name) => html`
      <${Setting} key=${name} name=${name} />
    `,
  );
