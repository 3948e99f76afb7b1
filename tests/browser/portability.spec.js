import { spawnSync } from "node:child_process";
import { mkdir, writeFile } from "node:fs/promises";

import { enterPit, regular } from "./books.js";
import { expect, playAs, test } from "./fixture.js";

test("the lint names each line that Safari 16.0 cannot read, and no other", async () => {
  const folder = test.info().outputPath("web");
  await mkdir(`${folder}/vendor`, { recursive: true });
  const files = {
    "bad.css": [
      "@media (width < 640px) {}",
      "@media screen and (30rem <= height) {}",
      "a { color: color-mix(in srgb, red, blue); }",
      "a { height: 2lh; }",
      "a { user-select: none; }",
    ],
    "vendor/bad.js": ["/(?<!a)b/;", "matchMedia('(width >= 62rem)');", '`<input accept=".toml">`;'],
    "good.css": [
      "@media (max-width: 640px) { a > b {} }",
      "@container (width < 640px) {}",
      "a { -webkit-user-select: none; user-select: none; }",
    ],
    "good.js": ["/(?<name>a)(?=b)/;", 'matchMedia("(min-width: 62rem)").matches === true;'],
  };
  for (const [name, lines] of Object.entries(files)) {
    await writeFile(`${folder}/${name}`, lines.join("\n"));
  }
  const { status, stderr } = spawnSync(process.execPath, ["scripts/portability.js", folder]);
  const places = String(stderr)
    .replaceAll(`${folder}/`, "")
    .match(/^\S+:\d+/gm);
  const bad = Object.entries(files).filter(([name]) => name.includes("bad"));
  expect(places.toSorted()).toEqual(
    bad.flatMap(([name, lines]) => lines.map((_, index) => `${name}:${index + 1}`)),
  );
  expect(status).toBe(1);
});

test("the pages with plots work under a C locale", async ({ page, server }) => {
  // What Chromium reports under LANG=C, and Intl refuses.
  await page.addInitScript(() =>
    Object.defineProperty(navigator, "language", { value: "en-US@posix" }),
  );
  await playAs(page, await regular(server, await server.openTable(), "Ada", 2));
  await page.goto("/me");
  await expect(page.getByRole("img", { name: /^The bankroll/ }).locator("canvas")).toBeVisible();
  await enterPit(page, "/pit/reports");
  await expect(page.getByRole("img", { name: /^What was wag/ }).locator("canvas")).toBeVisible();
  await page.goto("/lab");
  await expect(page.getByLabel("Game", { exact: true })).toBeVisible();
});
