import { defineConfig } from "@playwright/test";

import { launchOptions } from "./tests/browser/chromium.js";

export default defineConfig({
  testDir: "tests/browser",
  projects: [
    { name: "server", testIgnore: "site*.spec.js", outputDir: "test-results/server" },
    { name: "site", testMatch: "site*.spec.js", outputDir: "test-results/site" },
  ],
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  // These only end a test that hangs. The lab yields to all other work, so a busy machine slows it.
  timeout: 180_000,
  expect: { timeout: 60_000 },
  use: {
    launchOptions,
    viewport: { width: 1360, height: 820 },
    screenshot: "only-on-failure",
    actionTimeout: 60_000,
  },
});
