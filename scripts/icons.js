// Draws the home-screen icons from icon.svg. A phone may crop them to a circle, so they have a margin.

import { readFile } from "node:fs/promises";

import { chromium } from "@playwright/test";

import { launchOptions } from "../tests/browser/chromium.js";

const icon = await readFile("crates/cutcard-web/web/icon.svg", "utf8");
const browser = await chromium.launch(launchOptions);
for (const size of [192, 512]) {
  const page = await browser.newPage({ viewport: { width: size, height: size } });
  await page.setContent(`<body style="margin: 17%; background: #0d5c3c">${icon}</body>`);
  await page.screenshot({ path: `site/web/alone/icon-${size}.png` });
}
await browser.close();
