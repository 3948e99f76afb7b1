// Opens the lobby for each test, on a plain-http name, and fails the test on any error in a page.
// The lobby is a real server's, or that of the static site in the folder $CUTCARD_SITE.

import { writeFile } from "node:fs/promises";

import { FileHost } from "../browser/file-host.js";
import { test as base, expect } from "../browser/fixture.js";
import { openBrowser } from "./browsers.js";
import { NAME, startProxy } from "./proxy.js";
import { Tab } from "./tab.js";

export { expect };

const SITE = process.env.CUTCARD_SITE;

// eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from the pattern.
async function site({}, use) {
  const host = await new FileHost(SITE).start();
  await use(host);
  host.stop();
}

export const test = base.extend({
  ...(SITE && { server: site }),

  engine: ["firefox", { option: true }],

  tab: async ({ engine, server }, use, info) => {
    const { port, pathname } = new URL(server.url);
    const proxy = await startProxy(port);
    const driver = await openBrowser(engine, proxy.address().port);
    const tab = new Tab(driver);
    try {
      await driver.get(`http://${NAME}${pathname}`);
      expect(await tab.run(() => isSecureContext)).toBe(false);
      await use(tab);
      await writeFile(info.outputPath("end.png"), await driver.takeScreenshot(), "base64");
      // An error of the test's own shows that the watch was awake.
      await tab.run(() => console.error("the end"));
      expect(await tab.run(() => sessionStorage.problems)).toMatch(/^\S+: the end\n$/);
    } finally {
      await driver.quit();
      proxy.close().closeAllConnections();
    }
  },
});
