import { html, render } from "../lib/html.js";
import { AccountMenu } from "./account-menu.js";
import { Toasts } from "./toast.js";

const PAGES = [
  ["/", "Lobby"],
  ["/learn", "Learn"],
  ["/lab", "Lab"],
  ["/me", "My play"],
  ["/pit", "Pit"],
];

/** @param {{children: import("../lib/html.js").Children}} props */
function Shell({ children }) {
  const here = `/${location.pathname.split("/")[1]}`;
  /** Moves the focus without touching the address, whose fragment a page may be using. */
  const skip = () => document.querySelector("main")?.focus();
  return html`
    <header class="masthead">
      <button class="skip button primary" onClick=${skip}>Skip to the content</button>
      <a class="brand" href="/">
        <img src="/icon.svg" alt="" width="30" height="30" />
        cutcard
      </a>
      <nav aria-label="Pages">
        ${PAGES.map(
          ([path, title]) => html`
            <a href=${path} aria-current=${path === here ? "page" : undefined}>${title}</a>
          `,
        )}
      </nav>
      <${AccountMenu} />
    </header>
    <main tabindex="-1">${children}</main>
    <${Toasts} />
  `;
}

/**
 * Draws a page under the bar that all pages share.
 * @param {import("preact").FunctionComponent} Page
 */
export const mount = (Page) =>
  render(
    html`
      <${Shell}><${Page} /><//>
    `,
    document.body,
  );
