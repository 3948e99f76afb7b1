// Gives a server on this machine a name on a home network. Browsers trust localhost as they do
// https, and so would offer a page there much that they deny to a friend's phone.

import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer, request } from "node:http";
import { connect } from "node:net";
import { pipeline } from "node:stream";
import { text } from "node:stream/consumers";

export const NAME = "cutcard.lan";

const WATCH = readFileSync(new URL("watch.js", import.meta.url));
const ignore = () => {};

/** Starts a proxy that passes on what is asked of `NAME` to a port on loopback, and nothing else. */
export async function startProxy(port) {
  const proxy = createServer((asked, answer) => {
    const { host, pathname, search } = new URL(asked.url);
    if (host !== NAME) return answer.writeHead(403).end();
    if (pathname === "/watch.js") {
      return answer.writeHead(200, { "content-type": "text/javascript" }).end(WATCH);
    }
    const headers = { ...asked.headers, "accept-encoding": "identity" };
    const { method } = asked;
    const passed = request({ host: "127.0.0.1", port, path: pathname + search, method, headers });
    passed.on("response", (response) => relay(response, answer).catch(() => answer.destroy()));
    passed.on("error", () => answer.destroy());
    asked.pipe(passed);
  });
  // For a WebSocket, Firefox asks for a tunnel, and WebKit sends the handshake itself.
  proxy.on("connect", ({ url }, browser) => {
    if (url !== `${NAME}:80`) return browser.destroy();
    browser.write("HTTP/1.1 200 OK\r\n\r\n");
    pipeline(browser, connect(port, "127.0.0.1"), browser, ignore);
  });
  proxy.on("upgrade", ({ url, headers }, browser) => {
    if (headers.host !== NAME) return browser.destroy();
    const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
    const server = connect(port, "127.0.0.1");
    server.write(`GET ${url} HTTP/1.1\r\n${lines.join("")}\r\n`);
    pipeline(browser, server, browser, ignore);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  return proxy;
}

/** Passes a response on, with watch.js added if it is a page. */
async function relay(response, answer) {
  const { statusCode, headers } = response;
  if (!headers["content-type"]?.startsWith("text/html")) {
    return pipeline(response, answer.writeHead(statusCode, headers), ignore);
  }
  const page = (await text(response)).replace("<head>", '$&<script src="/watch.js"></script>');
  delete headers["content-length"];
  answer.writeHead(statusCode, headers).end(page);
}
