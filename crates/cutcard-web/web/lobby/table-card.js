import { Figure } from "../components/figures.js";
import { toastError } from "../components/toast.js";
import { SEATS } from "../felt/felt.js";
import { clothOf, payoutLine } from "../felt/printing.js";
import { me } from "../lib/account.js";
import { ALONE, link } from "../lib/host.js";
import { classes, html } from "../lib/html.js";
import { percent } from "../lib/money.js";
import { goToTableLike } from "../lib/new-table.js";
import { highlightsOf, limitsOf } from "../lib/rules.js";
import { useStore } from "../lib/store.js";

/** @param {{table: Schema<"LobbyTable">}} props */
export function TableCard({ table }) {
  const { id, name, rules, status, free_seats, bot_seats, spare_seats, players, odds } = table;
  const player = useStore(me);
  const seated = player && (players ? players.includes(player.id) : player.tables.includes(id));
  const room = Math.max(
    free_seats.length + bot_seats.length + spare_seats.length - table.queued,
    0,
  );
  const notes = [
    status === "paused" && "Paused",
    status === "closing" && "Closing",
    table.queued > 0 && `${table.queued} in the queue`,
    table.predictable && "Seeded",
  ];
  return html`
    <li class="panel tile table-card" style=${{ "--felt": clothOf(name) }}>
      <div class="miniature">
        <h2 class="ellipsis">${name}</h2>
        <p>${payoutLine(rules)}</p>
        ${SEATS.map((seat) => {
          const look = classes(
            !free_seats.includes(seat) && "taken",
            bot_seats.includes(seat) && "bot",
          );
          return html`
            <i class=${look} style=${{ "--place": seat - 4 }} />
          `;
        })}
      </div>
      <dl class="terms">
        <${Figure} label="Limits">${limitsOf(rules)}<//>
        <div>
          <dt title="With basic strategy">House edge</dt>
          <dd>${odds ? percent(-odds.ante.ev) : "–"}</dd>
        </div>
        <${Figure} label="Seats">${room === 0 ? "Full" : `${room} free`}<//>
      </dl>
      <ul class="plain row tight highlights" aria-label="Rules">
        ${notes.map(
          (note) =>
            note &&
            html`
              <li class="badge flag">${note}</li>
            `,
        )}
        ${highlightsOf(rules).map(
          (rule) => html`
            <li class="badge">${rule}</li>
          `,
        )}
      </ul>
      <div class="ways-in">
        ${
          !seated &&
          room > 0 &&
          status !== "closing" &&
          html`
            <a class="button primary" href=${link(`/table/${id}?sit`)} aria-label="Play at ${name}">Play</a>
          `
        }
        ${
          !seated &&
          room === 0 &&
          status === "open" &&
          html`
            <a class="button primary" href="/table/${id}?queue" aria-label="Queue at ${name}">Queue</a>
            <button class="button" onClick=${() => goToTableLike(id).catch(toastError)}>A table like it</button>
          `
        }
        ${
          seated
            ? html`
                <a class="button primary" href=${link(`/table/${id}`)}>Back to your seat</a>
              `
            : !ALONE &&
              html`
                <a class="button" href=${link(`/table/${id}`)} aria-label="Watch ${name}">Watch</a>
              `
        }
      </div>
    </li>
  `;
}
