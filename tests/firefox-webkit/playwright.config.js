// Playwright only runs these tests. It cannot drive a system's Firefox or WebKit, so WebDriver does.

import { defineConfig } from "@playwright/test";

export default defineConfig({
  outputDir: "../../test-results/firefox-webkit",
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  workers: 1,
  // These only end a test that hangs.
  timeout: 180_000,
  expect: { timeout: 60_000 },
  projects: ["firefox", "webkit"].map((name) => ({ name, use: { engine: name } })),
});
