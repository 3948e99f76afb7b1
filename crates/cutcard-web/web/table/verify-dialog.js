import { Cards } from "../components/card.js";
import { Dialog } from "../components/dialog.js";
import { Failure } from "../components/form.js";
import { Icon } from "../components/icon.js";
import { download } from "../lib/api.js";
import { useAction } from "../lib/hooks.js";
import { html, useEffect, useState } from "../lib/html.js";
import { useStore } from "../lib/store.js";
import { Facts } from "./dialogs.js";
import { verify } from "./verify.js";

/** @import { SeenShoe } from "./witness.js" */

/** @param {import("./toolbar.js").DialogProps} props */
export function VerifyDialog({ session: { witness }, view, onClose }) {
  const shoes = Object.entries(useStore(witness.shoes)).reverse();
  const isOver = (/** @type {string} */ number) => Number(number) < view.shoe.number;
  const finished = shoes.filter(([number, seen]) => isOver(number) && seen.shape);
  const promised =
    view.status === "closed" ? [] : shoes.filter(([number]) => !isOver(number)).reverse();
  return html`
    <${Dialog} title="Verify the shuffle" wide onClose=${onClose}>
      <p class="muted">
        The house commits to a secret seed before each shoe, and your browser adds one of its own.
        When the shoe is finished the house reveals its seed, and your browser shuffles the shoe
        again to check every card. That cannot show that nobody looked: whoever runs the server can
        read the shoe.
      </p>
      ${
        view.predictable &&
        html`
          <p class="notice">
            This table runs from a fixed seed. Its cards can be known in advance, and it takes no
            seeds from players.
          </p>
        `
      }
      ${
        finished.length === 0 &&
        html`
          <p class="notice">
            No shoe has finished while you were here. Come back after the cut card.
          </p>
        `
      }
      ${finished.map(
        ([number, seen], index) => html`
          <${FinishedShoe}
            key=${number}
            table=${witness.table}
            number=${Number(number)}
            seen=${seen}
            atOnce=${index === 0}
          />
        `,
      )}
      ${promised.map(
        ([number, { commitment, shape, seed }]) => html`
          <section class="seen-shoe stack tight">
            <h3>
              Shoe ${number} <span class="badge">${shape ? "In play" : "Promised"}</span>
            </h3>
            <${Hashes} commitment=${commitment} own=${seed} />
          </section>
        `,
      )}
      <div class="row">
        <button
          class="button small"
          disabled=${witness.heads.length === 0}
          onClick=${() => saveReceipts(witness)}
        >
          <${Icon} name="download" />
          Receipts
        </button>
        <a
          class="button small"
          href="/api/v1/tables/${witness.table}/export"
          download="table-${witness.table}.jsonl"
        >
          <${Icon} name="download" />
          The table's record
        </a>
        <p class="hint">
          <code>cutcard verify</code> checks the record's every move and payout too.
        </p>
      </div>
    <//>
  `;
}

/** @param {import("./witness.js").Witness} witness */
function saveReceipts({ houseKey, table, heads }) {
  const receipts = JSON.stringify({ format: 1, house_key: houseKey, table, heads }, null, 2);
  download(`receipts-${table}.json`, new Blob([receipts], { type: "application/json" }));
}

/** @param {{table: string, number: number, seen: SeenShoe, atOnce: boolean}} props */
function FinishedShoe({ table, number, seen, atOnce }) {
  const [verdict, setVerdict] = useState(
    /** @type {import("./verify.js").Verdict | null} */ (null),
  );
  const { busy, error, run } = useAction();
  const check = () => run(async () => setVerdict(await verify(table, number, seen)));
  useEffect(() => void (atOnce && check()), []);
  const fair = verdict?.checks.every(({ passed }) => passed !== false);
  return html`
    <section class="seen-shoe stack tight" aria-label="Shoe ${number}" aria-live="polite">
      <div class="row spread">
        <h3>Shoe ${number}</h3>
        ${
          verdict
            ? html`
                <b class=${fair ? "win" : "loss"}>${fair ? "Verified" : "Failed"}</b>
              `
            : html`
                <button class="button small" disabled=${busy} onClick=${check}>
                  Verify shoe ${number}
                </button>
              `
        }
      </div>
      <${Failure} error=${error} />
      ${
        verdict &&
        html`
          <ul class="plain checks">
            ${verdict.checks.map(({ passed, text }) => {
              const [look, name] =
                passed === null ? ["muted", "info"] : passed ? ["win", "check"] : ["loss", "close"];
              return html`
                <li>
                  <span class=${look}><${Icon} name=${name} /></span>
                  ${text}
                </li>
              `;
            })}
          </ul>
          <details>
            <summary class="hint">The seeds and the cards</summary>
            <${Hashes} commitment=${seen.commitment} own=${seen.seed} house=${verdict.seed} />
            <div class="row ribbon"><${Cards} cards=${verdict.cards} /></div>
          </details>
        `
      }
    </section>
  `;
}

/** @param {{commitment: string, own?: string, house?: string}} props */
function Hashes({ commitment, own, house }) {
  const hashes = { Commitment: commitment, "House's seed": house, "Your seed": own };
  const known = Object.entries(hashes).filter(([, hash]) => hash);
  return html`<${Facts} class="hashes" of=${known.map(([name, hash]) => [name, html`<code>${hash}</code>`])} />`;
}
