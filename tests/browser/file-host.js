// Serves a folder as a plain file host would, from a sub-path.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

const SUB_PATH = "/games/cutcard/";

const TYPES = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".json": "application/json",
  ".png": "image/png",
  ".svg": "image/svg+xml",
};

export class FileHost {
  /** The bytes of each file that has been asked for. */
  served = new Map();
  port = 0;

  constructor(folder) {
    this.folder = folder;
  }

  get url() {
    return `http://127.0.0.1:${this.port}${SUB_PATH}`;
  }

  /** Starts on a free port, or on the same one as before. */
  async start() {
    this.server = createServer((asked, answer) => this.#serve(asked.url, answer));
    await once(this.server.listen(this.port, "127.0.0.1"), "listening");
    this.port = this.server.address().port;
    return this;
  }

  stop() {
    this.server.close();
    this.server.closeAllConnections();
  }

  async #serve(target, answer) {
    const path = new URL(target, "http://host").pathname.replace(/\/$/, "/index.html");
    const file = path.startsWith(SUB_PATH) && join(this.folder, path.slice(SUB_PATH.length));
    const body = file && (await readFile(file).catch(() => null));
    if (!body) return answer.writeHead(404).end();
    this.served.set(path, body);
    const type = TYPES[extname(path)] ?? "application/octet-stream";
    // Many hosts let a browser keep every file for a while, which an update must get past.
    answer.writeHead(200, { "content-type": type, "cache-control": "max-age=600" }).end(body);
  }
}
