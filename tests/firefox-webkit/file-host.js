// Serves a built site as a plain file host would, from a sub-path.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

export const SUB_PATH = "/games/cutcard/";

const TYPES = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

export async function startFileHost(folder) {
  const host = createServer(async (asked, answer) => {
    const path = new URL(asked.url, "http://host").pathname.replace(/\/$/, "/index.html");
    const file = path.startsWith(SUB_PATH) && join(folder, path.slice(SUB_PATH.length));
    const body = file && (await readFile(file).catch(() => null));
    if (!body) return answer.writeHead(404).end();
    const type = TYPES[extname(path)] ?? "application/octet-stream";
    answer.writeHead(200, { "content-type": type }).end(body);
  });
  await once(host.listen(0, "127.0.0.1"), "listening");
  return host;
}
