// Fails on what works in Chromium, where the pages are tested, and not on an iPhone with iOS 16.0.
// It reads the vendored files too, which eslint does not.

import { readFile, readdir } from "node:fs/promises";
import { join } from "node:path";

const folder = process.argv[2] ?? "crates/cutcard-web/web";

/** @type {[pattern: RegExp, fault: string][]} */
const FAULTS = [
  [
    /(@media\b[^{;]*|matchMedia\(\s*["'`][^"'`]*|\bmedia="[^"]*)[<>=]/g,
    "Safari 16.0 has no range media queries: use min-width or max-width",
  ],
  [/\(\?<[=!]/g, "Safari 16.0 has no lookbehind, and drops the whole module"],
  [/\bcolor-mix\(/g, "Safari 16.0 has no color-mix: lay a translucent colour over the other"],
  [/[\s(][\d.]+r?lh\b/g, "Safari 16.0 has no lh unit: use em"],
  [/(?<!-webkit-user-select: \w+;\s*)\suser-select:/g, "Safari needs -webkit-user-select first"],
  [/\saccept=/g, "iOS greys out files of a type that it does not know, such as .toml"],
];

for (const name of await readdir(folder, { recursive: true })) {
  if (!/\.(css|html|js)$/.test(name)) continue;
  const path = join(folder, name);
  const text = await readFile(path, "utf8");
  for (const [pattern, fault] of FAULTS) {
    for (const { index } of text.matchAll(pattern)) {
      console.error(`${path}:${text.slice(0, index + 1).split("\n").length}: ${fault}`);
      process.exitCode = 1;
    }
  }
}
