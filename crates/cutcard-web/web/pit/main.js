// The pit boss's console.

import { Icon } from "../components/icon.js";
import { Sections } from "../components/navigation.js";
import { mount } from "../components/shell.js";
import { toastError } from "../components/toast.js";
import { html } from "../lib/html.js";
import { pitToken } from "../lib/pit-token.js";
import { useStore } from "../lib/store.js";
import { SignIn, followLink, linkFault, signOut, useTokenCheck } from "./access.js";
import { Floor } from "./floor.js";
import { Player, Players } from "./players.js";
import { Records } from "./records.js";
import { Reports } from "./reports.js";
import { Rounds } from "./rounds.js";
import { TablePage } from "./table.js";

const [, , section, id] = location.pathname.split("/");

/** @type {[path: string, title: string, Page: import("preact").FunctionComponent<{id: string}>][]} */
const SECTIONS = [
  ["/pit", "Floor", section === "tables" && id ? TablePage : Floor],
  ["/pit/reports", "Reports", Reports],
  ["/pit/rounds", "Rounds", Rounds],
  ["/pit/players", "Players", id ? Player : Players],
  ["/pit/records", "Records", Records],
];

function Console() {
  useTokenCheck();
  const [current, , Page] = SECTIONS.find(([path]) => path === `/pit/${section}`) ?? SECTIONS[0];
  return html`<div class="page console">
    <${Sections} label="The pit" links=${SECTIONS} current=${current} />
    <${Page} id=${id} />
    <div class="row end">
      <button class="button quiet small" onClick=${() => signOut().catch(toastError)}><${Icon} name="leave" />Leave the pit</button>
    </div>
  </div>`;
}

function Pit() {
  const [token, fault] = [useStore(pitToken), useStore(linkFault)];
  if (fault === undefined) return null;
  return token ? html`<${Console} key=${token} />` : html`<${SignIn} />`;
}

addEventListener("hashchange", followLink);
followLink();
mount(Pit);
