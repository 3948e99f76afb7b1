import { ALONE, link, segments } from "../lib/host.js";
import { html, render } from "../lib/html.js";
import { AccountMenu } from "./account-menu.js";
import { Sections } from "./navigation.js";
import { Toasts } from "./toast.js";

const ICON = new URL("../icon.svg", import.meta.url).href;

const PAGES = [
  ["/", "Lobby"],
  ["/learn", "Learn"],
  ["/lab", "Lab"],
  ...(ALONE
    ? []
    : [
        ["/me", "My play"],
        ["/pit", "Pit"],
      ]),
];

/**
 * Draws a page under the bar that all pages share.
 * @param {import("preact").FunctionComponent} Page
 */
export function mount(Page) {
  const here = `/${segments()[0]}`;
  /** Moves the focus without touching the address, whose fragment a page may be using. */
  const skip = () => document.querySelector("main")?.focus();
  const shell = html`
    <header class="masthead">
      <button class="skip button primary" onClick=${skip}>Skip to the content</button>
      <a class="brand" href=${link("/")}>
        <img src=${ICON} alt="" width="30" height="30" />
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
