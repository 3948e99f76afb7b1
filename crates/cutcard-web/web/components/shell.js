import { ALONE, link, segments } from "../lib/host.js";
import { html, render } from "../lib/html.js";
import { pitToken } from "../lib/pit-token.js";
import { useStore } from "../lib/store.js";
import { AccountMenu } from "./account-menu.js";
import { Sections } from "./navigation.js";
import { Toasts } from "./toast.js";

const ICON = new URL("../icon.svg", import.meta.url).href;

/** The links to the pages that this browser can use. */
function Pages() {
  const here = `/${segments()[0]}`;
  // No other site may frame the pit.
  const isPitBoss = useStore(pitToken) && window.top === window;
  const links = [
    ["/", "Lobby"],
    ["/learn", "Learn"],
    ["/lab", "Lab"],
    !ALONE && ["/me", "My play"],
    !ALONE && (isPitBoss || here === "/pit") && ["/pit", "Pit"],
  ];
  return html`<${Sections} label="Pages" links=${links.filter(Boolean)} current=${here} />`;
}

/**
 * Draws a page under the bar that all pages share.
 * @param {import("preact").FunctionComponent} Page
 */
export function mount(Page) {
  /** Moves the focus without touching the address, whose fragment a page may be using. */
  const skip = () => document.querySelector("main")?.focus();
  const shell = html`
    <header class="masthead">
      <button class="skip button primary" onClick=${skip}>Skip to the content</button>
      <a class="brand" href=${link("/")}>
        <img src=${ICON} alt="" width="30" height="30" />
        cutcard
      </a>
      <${Pages} />
      <${AccountMenu} />
    </header>
    <main tabindex="-1"><${Page} /></main>
    <${Toasts} />
  `;
  render(shell, document.body);
}
