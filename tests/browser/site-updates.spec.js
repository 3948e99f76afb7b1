// The static site, when its host gets a new release.

import { rename } from "node:fs/promises";
import { join } from "node:path";

import { expect } from "./fixture.js";
import {
  dealAHand,
  release,
  releasesOf,
  sitDown,
  standAndSettle,
  test,
  untilKept,
} from "./site.js";
import { button, press } from "./table.js";

test("an update waits for the player, and then takes every tab and keeps the hand", async ({
  site,
  visit,
}) => {
  const page = await visit();
  await untilKept(page);
  await sitDown(page);
  await dealAHand(page);
  const first = await releasesOf(page);
  await release(site, "release-2");
  const other = await page.context().newPage();
  await other.goto("lab/");
  await expect(button(page, "Update")).toBeVisible();
  await other.reload();
  await expect(other.getByText("0.330%").first()).toBeVisible();
  expect(await releasesOf(other)).toEqual(first);

  await press(page, "Update");
  for (const tab of [page, other]) await expect.poll(() => releasesOf(tab)).toEqual(["release-2"]);
  site.stop();
  await page.reload();
  await standAndSettle(page);
  expect(await page.evaluate(() => caches.keys())).toEqual([`cutcard ${site.url} release-2`]);
});

test("a release that is half there is not taken, and a whole one starts with the next visit", async ({
  site,
  visit,
}) => {
  const page = await visit();
  await untilKept(page);
  const first = await releasesOf(page);
  await release(site, "release-2");
  const [late, away] = ["release-2/table/dock.js", "dock.js"].map((path) =>
    join(site.folder, path),
  );
  await rename(late, away);
  const outcome = await page.evaluate(async () => {
    const { installing } = await (await navigator.serviceWorker.ready).update();
    await new Promise((resolve) => (installing.onstatechange = resolve));
    return installing.state;
  });
  expect(outcome).toBe("redundant");
  await sitDown(page);
  expect(await releasesOf(page)).toEqual(first);

  await rename(away, late);
  await expect(async () => {
    await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
    await expect(button(page, "Update")).toBeVisible({ timeout: 5000 });
  }).toPass();
  await page.context().close();
  const again = await visit();
  await sitDown(again);
  expect(await releasesOf(again)).toEqual(["release-2"]);
});

test("the drills' indices are kept for the next page, and not for the next release", async ({
  visit,
}) => {
  const page = await visit();
  const play = page.getByRole("button", { name: "hard 13 against 2" });
  const open = async () => {
    await page.goto("learn/?at=deviations");
    await page.getByRole("switch", { name: "Show the answers" }).check();
  };
  const alter = (from, to) =>
    page.evaluate(
      ([key, from, to]) => (localStorage[key] = localStorage[key].replace(from, to)),
      ["cutcard.v1.indices", from, to],
    );
  await open();
  await expect(play).toContainText("<−1");
  await alter("13 v 2 hit below -1", "13 v 2 hit below -2");
  await open();
  await expect(play).toContainText("<−2");
  await alter("release-", "release-0");
  await open();
  await expect(play).toContainText("<−1");
});
