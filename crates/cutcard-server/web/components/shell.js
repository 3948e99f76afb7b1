import { html, render } from "../lib/html.js";
import { AccountMenu } from "./account-menu.js";
import { Sections } from "./navigation.js";
import { Toasts } from "./toast.js";

const PAGES = [
  ["/", "Lobby"],
  ["/learn", "Learn"],
  ["/lab", "Lab"],
  ["/me", "My play"],
  ["/pit", "Pit"],
];

/**
 * Draws a page under the bar that all pages share.
 * @param {import("preact").FunctionComponent} Page
 */
export function mount(Page) {
  const here = `/${location.pathname.split("/")[1]}`;
  /** Moves the focus without touching the address, whose fragment a page may be using. */
  const skip = () => document.querySelector("main")?.focus();
  const shell = html`
    <header class="masthead">
      <button class="skip button primary" onClick=${skip}>Skip to the content</button>
      <a class="brand" href="/">
        <img src="/icon.svg" alt="" width="30" height="30" />
        cutcard
      </a>
      <${Sections} label="Pages" links=${PAGES} current=${here} />
      <${AccountMenu} />
    </header>
    <main tabindex="-1"><${Page} /></main>
    <${Toasts} />
  `;
  render(shell, document.body);
}
