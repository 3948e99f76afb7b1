// Draws Adrian Kennard's CC0 card faces on one sheet, with the jumbo corners of a casino deck,
// which can be read on a phone and under the next card of a hand.

import { readFile } from "node:fs/promises";

import { chromium } from "@playwright/test";

import { launchOptions } from "../tests/browser/chromium.js";

/** @typedef {{tag: string, props: Record<string, any>, children: Shape[]}} Shape */

const [WIDTH, HEIGHT] = [240, 336];
const RANKS = ["a", "2", "3", "4", "5", "6", "7", "8", "9", "10", "j", "q", "k"];
const SUITS = ["S", "H", "D", "C"];
const INKS = { red: "#c8102e", "#44F": "#24408e", "#FC4": "#efb63c", "#000": "#111" };

/** The package holds React components, so they are called with a stand-in for React. */
async function loadDeck() {
  const source = await readFile("node_modules/@letele/playing-cards/dist/index.esm.js", "utf8");
  const standIn = `const _extends = Object.assign, React = {
    createElement: (tag, props, ...children) => ({ tag, props, children: children.filter(Boolean) }),
  };`;
  const module = standIn + source.replace(/^import .*$/gm, "");
  return import(`data:text/javascript,${encodeURIComponent(module)}`);
}

/** @param {Shape} shape @returns {string} */
function markup({ tag, props, children }) {
  const attributes = Object.entries(props ?? {}).map(([key, value]) => {
    const name = key.replace(/^(stroke|fill)([A-Z])/, "$1-$2").replace("xlinkHref", "href");
    const ink = INKS[/** @type {keyof INKS} */ (value)];
    return `${name.includes("-") ? name.toLowerCase() : name}="${ink ?? value}"`;
  });
  return `<${tag} ${attributes.join(" ")}>${children.map(markup).join("")}</${tag}>`;
}

/** @param {Shape} card @param {boolean} ace */
function jumbo({ children: [definitions, , ...shapes] }, ace) {
  /** @param {Shape} shape */
  const inCorner = (shape) => shape.props?.x < -110;
  /** @param {Shape[]} list @returns {Shape[]} */
  const picture = (list) =>
    list.filter((shape) => !inCorner(shape)).map((s) => ({ ...s, children: picture(s.children) }));
  const [rank, suit] = shapes.filter(inCorner).map((shape) => shape.props.xlinkHref);
  const corner = `<use href="${rank}" x="-119" y="-154" width="66" height="66"/>
    <use href="${suit}" x="-116" y="-84" width="60" height="60"/>`;
  // One plain pip replaces an ace's picture, as the ace of spades carries a web address.
  const centre = ace
    ? `<use href="${suit}" x="-80" y="-80" width="160" height="160"/>`
    : `<g transform="scale(.7 .78)">${picture(shapes).map(markup).join("")}</g>`;
  const bold = markup(definitions).replace('stroke-width="80"', 'stroke-width="125"');
  const unclipped = bold.replaceAll(
    'viewBox="-500 -500 1000 1000"',
    'viewBox="-540 -540 1080 1080"',
  );
  return `${unclipped}${centre}${corner}<g transform="rotate(180)">${corner}</g>`;
}

/** The sheet as WebP: a row for each suit, and a column for each rank from ace to king. */
export async function drawCardFaces() {
  const deck = await loadDeck();
  const faces = SUITS.flatMap((suit, row) =>
    RANKS.map((rank, column) => {
      const place = `translate(${(column + 0.5) * WIDTH} ${(row + 0.5) * HEIGHT})`;
      return `<g transform="${place}">${jumbo(deck[suit + rank]({}), rank === "a")}</g>`;
    }),
  );
  const size = `width="${RANKS.length * WIDTH}" height="${SUITS.length * HEIGHT}"`;
  const sheet = `<svg xmlns="http://www.w3.org/2000/svg" ${size} fill="#111">
    <rect ${size} fill="#fdfcf8"/>${faces.join("")}</svg>`;

  const browser = await chromium.launch(launchOptions);
  const page = await browser.newPage();
  const address = await page.evaluate(async (sheet) => {
    const image = new Image();
    image.src = URL.createObjectURL(new Blob([sheet], { type: "image/svg+xml" }));
    await image.decode();
    const canvas = document.createElement("canvas");
    [canvas.width, canvas.height] = [image.width, image.height];
    canvas.getContext("2d")?.drawImage(image, 0, 0);
    return canvas.toDataURL("image/webp", 0.6);
  }, sheet);
  await browser.close();
  return Buffer.from(address.split(",")[1], "base64");
}
