// Gives each test a real server of its own, and fails it on any error in a page.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";

import AxeBuilder from "@axe-core/playwright";
import { test as base, expect } from "@playwright/test";

export { expect };

export const BINARY = process.env.CUTCARD ?? "target/debug/cutcard";
export const PIT_TOKEN = "the-pit-token-of-the-browser-tests";
export const PHONE = { viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true };

class Server {
  constructor(database, flags) {
    Object.assign(this, { database, flags });
  }

  /** Starts on a free port, or on the same one as before. */
  async start() {
    const listen = this.url ? new URL(this.url).host : "127.0.0.1:0";
    const flags = ["--listen", listen, "--db", this.database, "--no-open", ...this.flags];
    const env = { ...process.env, CUTCARD_PIT_TOKEN: PIT_TOKEN };
    this.process = spawn(BINARY, ["serve", ...flags], { env });
    this.url = await new Promise((resolve, reject) => {
      let printed = "";
      const read = (chunk) => {
        printed += chunk;
        const address = printed.match(/(http:\/\/127\.0\.0\.1:[1-9]\d*)\D/);
        if (address) resolve(address[1]);
      };
      this.process.stdout.on("data", read);
      this.process.stderr.on("data", read);
      this.process.on("error", reject);
      this.process.on("exit", () => reject(new Error(`the server stopped:\n${printed}`)));
    });
  }

  async stop() {
    if (this.process.kill("SIGKILL")) await once(this.process, "exit");
  }

  /** Calls the API, as the pit boss unless another token is given, and expects success. */
  async call(method, path, body, token = PIT_TOKEN) {
    const response = await fetch(`${this.url}/api/v1${path}`, {
      method,
      headers: { authorization: `Bearer ${token}`, "content-type": "application/json" },
      body: body && JSON.stringify(body),
    });
    const text = await response.text();
    if (!response.ok) throw new Error(`${method} ${path}: ${response.status} ${text}`);
    return text ? JSON.parse(text) : null;
  }

  /** Opens a table with no pauses, and gives its id. */
  async openTable(settings = {}) {
    return (await this.call("POST", "/tables", { name: "Test", pace: "instant", ...settings })).id;
  }

  /** A new guest: `{id, token, command(table, command)}`. */
  async guest(name) {
    const player = await this.call("POST", "/players", { name });
    const command = (table, body) =>
      this.call(
        "POST",
        `/tables/${table}/commands`,
        { id: crypto.randomUUID(), ...body },
        player.token,
      );
    return { ...player, command };
  }
}

/** Collects what no page may do: throw, break the security policy, or call another host. */
function watch(context, server, problems) {
  context.on("weberror", (error) => problems.push(error.error().stack));
  context.on("console", (message) => {
    const expected = /^(Failed to load resource|WebSocket connection)/.test(message.text());
    if (message.type() === "error" && !expected) problems.push(message.text());
  });
  context.on("request", (request) => {
    const { protocol, port } = new URL(request.url());
    if (protocol.startsWith("http") && port !== new URL(server.url).port)
      problems.push(request.url());
  });
}

export const test = base.extend({
  /** More flags for `cutcard serve`: `test.use({ serverFlags: "--seed 7" })`. */
  serverFlags: ["", { option: true }],

  server: async ({ serverFlags }, use) => {
    const folder = await mkdtemp(join(tmpdir(), "cutcard-"));
    const server = new Server(join(folder, "house.db"), serverFlags.split(" ").filter(Boolean));
    await server.start();
    await use(server);
    await server.stop();
    await rm(folder, { recursive: true });
  },

  baseURL: ({ server }, use) => use(server.url),

  context: async ({ context, server }, use) => {
    const problems = [];
    watch(context, server, problems);
    await use(context);
    expect(problems).toEqual([]);
  },

  /** Opens a page in another browser, with storage of its own. */
  anotherBrowser: async ({ browser, server }, use) => {
    const [contexts, problems] = [[], []];
    await use(async (options) => {
      const context = await browser.newContext({ baseURL: server.url, ...options });
      watch(context, server, problems);
      contexts.push(context);
      return context.newPage();
    });
    await Promise.all(contexts.map((context) => context.close()));
    expect(problems).toEqual([]);
  },
});

/** Makes the page this guest's, from its next load on. */
export async function playAs(page, { token }) {
  await page.goto("/icon.svg");
  await page.evaluate(
    (kept) => localStorage.setItem("cutcard.v1.token", kept),
    JSON.stringify(token),
  );
}

/** Axe finds nothing serious, and the page does not scroll sideways. */
export async function expectAccessible(page) {
  // Preloading would copy the style sheets inline, which the security policy forbids.
  const options = { preload: false, resultTypes: ["violations"] };
  const axe = new AxeBuilder({ page }).options(options).setLegacyMode();
  const { violations } = await axe.analyze();
  const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
  expect(serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  expect(width).toBeLessThanOrEqual(page.viewportSize().width);
}
