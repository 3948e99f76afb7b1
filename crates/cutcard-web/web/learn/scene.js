// What a question shows on the felt.

import { Card, Cards } from "../components/card.js";
import { cardName } from "../lib/cards.js";
import { html, useEffect, useState } from "../lib/html.js";
import { inDecks, signedCount } from "./learner.js";
import { Tray } from "./tray.js";

/** @import { Marking, Settings } from "./learner.js" */
/** @typedef {Schema<"DrillScene">} Scene */

/**
 * @typedef {object} Props
 * @property {Scene} scene
 * @property {Settings} settings
 * @property {boolean} isTrueCount
 * @property {Marking} [marking]
 * @property {() => void} onSeen called once a run's last card has gone
 */

/** Whose the hand is, by how often it has doubled. */
const HOLDERS = ["You", "You, doubled", "You, doubled twice", "You, doubled three times"];

/** @param {{cards: (string | null)[]}} props */
export const Hand = ({ cards }) => html`<div class="held"><${Cards} cards=${cards} /></div>`;

/** @param {{name: string, value: string}} props */
const Fact = ({ name, value }) =>
  html`<div class="fact"><span>${name}</span> <b>${value}</b></div>`;

/** @param {Props} props */
export function SceneView(props) {
  const { scene, settings, marking } = props;
  if (scene.type === "run") return html`<${Run} ...${props} />`;
  if (scene.type === "hand") {
    const name = props.isTrueCount ? "True count" : "Running count";
    return html`<div class="matchup">
      <figure><figcaption>Dealer</figcaption><${Hand} cards=${[scene.upcard]} /></figure>
      <figure><figcaption>${HOLDERS[scene.doubles]}${scene.free && ", on a free stake"}</figcaption><${Hand} cards=${scene.cards} /></figure>
      ${typeof scene.count === "number" && html`<${Fact} name=${name} value=${signedCount(scene.count)} />`}
    </div>`;
  }
  return html`<div class="matchup">
    <${Tray} ...${scene} marks=${settings.marks || Boolean(marking)} />
    <div class="facts">
      ${typeof scene.running === "number" && html`<${Fact} name="Running count" value=${signedCount(scene.running)} />`}
      ${
        scene.left
          ? html`<${Fact} name="Decks left" value=${inDecks((scene.left * scene.decks) / scene.cards)} />`
          : html`<${Fact} name="Decks in a full tray" value=${scene.decks} />`
      }
    </div>
  </div>`;
}

/** @param {Props & {scene: Extract<Scene, {type: "run"}>}} props */
function Run({ scene: { start, cards }, settings: { speed, atOnce }, marking, onSeen }) {
  const [from, setFrom] = useState(/** @type {number | null} */ (null));
  const group = from === null ? [] : cards.slice(from, from + atOnce);
  const isOver = from !== null && group.length === 0;
  const deal = () => setFrom(from === null ? 0 : from + atOnce);
  useEffect(() => {
    if (isOver) return onSeen();
    if (from === null || speed === 0) return;
    const timer = setTimeout(deal, (1000 * group.length) / speed);
    return () => clearTimeout(timer);
  }, [from, speed, atOnce]);

  if (marking) {
    return html`<ol class="plain row trail" tabindex="0" aria-label="The count after each card">
      ${cards.map((card, place) => html`<li><${Card} card=${card} /><b>${signedCount(marking.counts[place])}</b></li>`)}
    </ol>`;
  }
  return html`<div class="run">
    ${
      from === null
        ? html`<${Fact} name="The count starts at" value=${signedCount(start)} />`
        : html`<${Hand} key=${from} cards=${isOver ? [null] : group} />`
    }
    <p class="visually-hidden" aria-live="assertive">${group.map(cardName).join(", ")}</p>
    ${
      !isOver &&
      (from === null || speed === 0) &&
      html`<button class="button primary" data-goes-on onClick=${deal}>${from === null ? `Deal ${cards.length} cards` : "Next card"}</button>`
    }
  </div>`;
}
