// Rebuilds the web client's vendor folder from node_modules: `npm run vendor`.

import { copyFile, mkdir, readFile, writeFile } from "node:fs/promises";

import { build } from "esbuild";

import { drawCardFaces } from "./card-faces.js";

const VENDOR = "crates/cutcard-web/web/vendor";

/** Each bundle's exports. The same text types it, as its `.d.ts`. */
const BUNDLES = {
  preact: `export { Fragment, createContext, h, render } from "preact";
export * from "preact/hooks";
export { default as htm } from "htm";
`,
  uplot: `export { default } from "uplot";
`,
  noble: `export { chacha20 } from "@noble/ciphers/chacha.js";
export { hmac } from "@noble/hashes/hmac.js";
export { sha256 } from "@noble/hashes/sha2.js";
export { bytesToHex, hexToBytes, utf8ToBytes } from "@noble/hashes/utils.js";
`,
};

const FILES = {
  "uplot.css": "uplot/dist/uPlot.min.css",
  "inter.woff2": "@fontsource-variable/inter/files/inter-latin-wght-normal.woff2",
  "marcellus.woff2": "@fontsource/marcellus/files/marcellus-latin-400-normal.woff2",
};

const LICENSED = [
  "preact",
  "htm",
  "uplot",
  "@noble/ciphers",
  "@noble/hashes",
  "@fontsource-variable/inter",
  "@fontsource/marcellus",
  "@letele/playing-cards",
];

await mkdir(`${VENDOR}/licences`, { recursive: true });
for (const [name, contents] of Object.entries(BUNDLES)) {
  const stdin = { contents, resolveDir: "." };
  await build({
    stdin,
    bundle: true,
    minify: true,
    format: "esm",
    target: "safari16",
    // uPlot hands the browser's language to Intl, which throws on a C locale's. The pages write
    // their numbers in British English anyway.
    define: { navigator: '{"language":"en-GB"}' },
    outfile: `${VENDOR}/${name}.js`,
  });
  await writeFile(`${VENDOR}/${name}.d.ts`, contents);
}
for (const [name, source] of Object.entries(FILES)) {
  await copyFile(`node_modules/${source}`, `${VENDOR}/${name}`);
}
for (const name of LICENSED) {
  const { version } = JSON.parse(await readFile(`node_modules/${name}/package.json`, "utf8"));
  const licence = await readFile(`node_modules/${name}/LICENSE`, "utf8");
  const file = name.replace("@", "").replace("/", "-");
  await writeFile(`${VENDOR}/licences/${file}.txt`, `${name} ${version}\n\n${licence}`);
}
await writeFile(`${VENDOR}/cards.webp`, await drawCardFaces());
