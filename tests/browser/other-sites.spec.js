// Programs and pages that are not the server's own.

import { execFile } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { promisify } from "node:util";

import { test as base, expect, expectAccessible } from "./fixture.js";
import { button, dealer, press, seat } from "./table.js";

const EXAMPLE = "examples/socket.js";

const test = base.extend({
  /** The port of another site, which has an empty page and the example. */
  // eslint-disable-next-line no-empty-pattern
  port: async ({}, use) => {
    const site = createServer(async ({ url }, response) => {
      const isScript = url === "/socket.js";
      response.setHeader("content-type", isScript ? "text/javascript" : "text/html");
      response.end(isScript ? await readFile(EXAMPLE) : "<title>Another site</title>");
    });
    await once(site.listen(0, "127.0.0.1"), "listening");
    await use(site.address().port);
    site.close();
  },

  // To a browser, localhost is a different site from the server's 127.0.0.1.
  serverFlags: ({ port }, use) => use(`--seed 3 --allow-origin http://localhost:${port}`),

  /** Opens the other site by a name. Its pages may log errors, unlike the server's own. */
  visit: async ({ browser, port }, use) => {
    const context = await browser.newContext();
    await use(async (name) => {
      const page = await context.newPage();
      await page.goto(`http://${name}:${port}`);
      return page;
    });
    await context.close();
  },
});

/** Puts a page of the server in a frame, and gives the frame once it has loaded or been refused. */
async function framed(page, src) {
  await page.evaluate((src) => {
    const frame = Object.assign(document.createElement("iframe"), {
      src,
      width: 1200,
      height: 700,
    });
    document.body.replaceChildren(frame);
    return new Promise((resolve) => (frame.onload = () => resolve()));
  }, src);
  return page.frameLocator("iframe");
}

const callMe = (page, server) =>
  page.evaluate(async (url) => {
    const call = { method: "PATCH", headers: { authorization: "Bearer unknown" } };
    return fetch(`${url}/api/v1/me`, call).then((answer) => answer.json(), String);
  }, server.url);

const listen = (page, server) =>
  page.evaluate((url) => {
    const socket = new WebSocket(`${url.replace("http", "ws")}/api/v1/tables/1/live`);
    return new Promise((resolve) => (socket.onmessage = socket.onerror = (e) => resolve(e.type)));
  }, server.url);

async function expectPlayed(server, balance, rounds) {
  const [player] = (await server.call("GET", "/players?search=Socket")).players;
  expect([player.balance, player.at_tables]).toEqual([balance, "0.00"]);
  expect((await server.call("GET", `/players/${player.id}/stats`)).rounds).toBe(rounds);
}

test("the example plays in Node", async ({ server }) => {
  const table = await server.openTable();
  const flags = globalThis.WebSocket ? [] : ["--experimental-websocket"];
  const run = (...words) => promisify(execFile)(process.execPath, [...flags, EXAMPLE, ...words]);
  const { stdout } = await run(server.url, table, "40");
  await expectPlayed(server, stdout.match(/^After 40 rounds: (\S+)\n$/)[1], 40);
  await expect(run(server.url, "99")).rejects.toThrow(/Error: there is no such table/);
});

test("a named site plays over the API, and reads a refusal", async ({ server, visit }) => {
  const [page, table] = [await visit("localhost"), await server.openTable({ pace: "fast" })];
  const balance = await page.evaluate(
    async (place) => (await import("/socket.js")).play(...place, 2),
    [server.url, table],
  );
  await expectPlayed(server, balance, 2);
  expect((await callMe(page, server)).error).toBe("unauthorised");
  expect(await listen(page, server)).toBe("message");
});

test("a named site frames the lobby and a table, and never the pit", async ({ server, visit }) => {
  const page = await visit("localhost");
  const frame = await framed(page, server.url);
  await frame.getByRole("link", { name: "Play at Downtown" }).click();
  await frame.getByLabel("Your name").fill("Ada");
  await press(frame, "Sit down", "Add 25", "Deal");
  await expect(dealer(frame).locator(".card").nth(1)).toBeVisible();

  await framed(page, `${server.url}/table/2`);
  await expect(seat(frame, 4)).toHaveAccessibleName("Seat 4: Ada (you)");
  await framed(page, `${server.url}/pit`);
  expect(await page.frames()[1].title()).not.toContain("cutcard");
  await framed(page, `${server.url}/learn`);
  expect(await page.frames()[1].title()).toContain("cutcard");
  await expect(button(frame, "Practice table")).toBeVisible();
});

test("any other site can neither call, listen nor frame", async ({ server, visit }) => {
  const page = await visit("127.0.0.1");
  expect(await callMe(page, server)).toContain("Failed to fetch");
  expect(await listen(page, server)).toBe("error");
  await framed(page, server.url);
  expect(await page.frames()[1].title()).not.toContain("cutcard");
});

test("a wrong name gets a page that says what to do", async ({
  playwright,
  launchOptions,
  server,
}) => {
  const args = [...launchOptions.args, "--host-resolver-rules=MAP cards.example 127.0.0.1"];
  const browser = await playwright.chromium.launch({
    ...launchOptions,
    args: [...args, "--no-proxy-server"],
  });
  const page = await (
    await browser.newContext({ viewport: { width: 360, height: 640 } })
  ).newPage();
  const url = server.url.replace("127.0.0.1", "cards.example");
  await page.goto(`${url}/table/1`);
  await expect(page.getByText(`cutcard --public-url ${url}`)).toBeVisible();
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(10, 16, 14)");
  await expectAccessible(page);
  await browser.close();
});
