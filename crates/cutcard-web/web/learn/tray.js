import { html } from "../lib/html.js";

const [FLOOR, FULL] = [186, 160];
const [LEFT, WIDTH, DEPTH] = [22, 96, 26];
/** So few edges are drawn that they never blur together. */
const EDGES = 80;

/**
 * A discard tray that a whole shoe would fill to the rim, perhaps with a mark for each deck.
 * @param {{decks: number, cards: number, discards: number, marks?: boolean}} props
 */
export function Tray({ decks, cards, discards, marks }) {
  const share = discards / cards;
  const [top, rim, right] = [FLOOR - FULL * share, FLOOR - FULL, LEFT + WIDTH];
  const back = `l${DEPTH} ${-DEPTH * 0.6}`;
  /** @param {number} level */
  const lid = (level) => `M${LEFT} ${level}${back}h${WIDTH}L${right} ${level}z`;
  /** @param {number} level */
  const side = (level) => `M${right} ${level}${back}V${FLOOR - DEPTH * 0.6}L${right} ${FLOOR}z`;
  const edges = Array.from({ length: Math.floor(share * EDGES) }, (_, edge) => {
    return `M${LEFT} ${FLOOR - ((edge + 1) * FULL) / EDGES}h${WIDTH}${back}`;
  });
  const step = decks > 2 ? 1 : 0.5;
  const levels = Array.from({ length: marks ? decks / step : 0 }, (_, level) => (level + 1) * step);
  const label = `A discard tray for ${decks} decks, ${Math.round(share * 100)}% full`;
  return html`<svg class="tray" viewBox="0 0 160 200" role="img" aria-label=${label}>
    <path class="base" d="M${LEFT - 5} ${FLOOR + 7}v-7l${DEPTH + 3} ${-DEPTH * 0.6 - 2}h${WIDTH + 8}v8L${right + 4} ${FLOOR + 7}z" />
    <path class="glass" d="M${LEFT} ${FLOOR}V${rim}${back}h${WIDTH}v${FULL}h${-WIDTH}z" />
    ${
      discards > 0 &&
      html`
      <path fill="#f7f3e8" d="M${LEFT} ${top}H${right}V${FLOOR}H${LEFT}z" />
      <path fill="#cfc9b8" d=${side(top)} />
      <path class="edges" d=${edges.join("")} />
      <path fill="#8f1a2b" stroke="#f7f3e8" stroke-width="1.2" stroke-linejoin="round" d=${lid(top)} />
    `
    }
    <path class="glass" d="${side(rim)}M${LEFT} ${rim}H${right}V${FLOOR}H${LEFT}z" />
    ${levels.map((level) => {
      const y = FLOOR - (FULL * level) / decks;
      return html`<path class="mark" d="M${LEFT - 4} ${y}h22" /><text x=${LEFT - 6} y=${y + 3}>${level}</text>`;
    })}
  </svg>`;
}
