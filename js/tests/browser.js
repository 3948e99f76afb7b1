// A folder on a plain file host, and a page of it in Chromium.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

import { chromium } from "@playwright/test";

import { launchOptions } from "../../tests/browser/chromium.js";

const BELOW = "/some/path/";
/** It does not know WebAssembly's type, as some hosts do not. @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".js": "text/javascript" };

/** @param {string} folder @param {import("node:test").TestContext} test */
export async function browse(folder, test) {
  const server = createServer(async (request, response) => {
    const path = new URL(request.url ?? "", "http://localhost").pathname;
    const file = join(folder, path.slice(BELOW.length));
    const body = path.startsWith(BELOW) && (await readFile(file).catch(() => undefined));
    response.writeHead(body ? 200 : 404, { "content-type": TYPES[extname(path)] ?? "text/plain" });
    response.end(body || "");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  test.after(() => void server.close());
  const browser = await chromium.launch(launchOptions);
  test.after(() => browser.close());
  const baseURL = `http://127.0.0.1:${Object(server.address()).port}${BELOW}`;
  const page = await browser.newPage({ baseURL });
  page.setDefaultTimeout(300_000);
  return page;
}
