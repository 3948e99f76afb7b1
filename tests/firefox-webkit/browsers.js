// Starts Firefox or WebKit, each through its own WebDriver server on the PATH.

import { spawn } from "node:child_process";
import { once } from "node:events";

import { WebDriver } from "selenium-webdriver";
import { Executor, HttpClient } from "selenium-webdriver/http/index.js";
import { waitForServer } from "selenium-webdriver/http/util.js";
import { findFreePort } from "selenium-webdriver/net/portprober.js";

const ENGINES = {
  firefox: { program: "geckodriver", options: { "moz:firefoxOptions": { args: ["--headless"] } } },
  webkit: { program: "WebKitWebDriver" },
};

/** Opens a browser with no history, which sends all its requests to a proxy on loopback. */
export function openBrowser(engine, proxyPort) {
  // A browser that never starts says nothing of the pages, so it gets a second chance.
  return start(engine, proxyPort).catch(() => start(engine, proxyPort));
}

async function start(engine, proxyPort) {
  const { program, options } = ENGINES[engine];
  const port = await findFreePort("127.0.0.1");
  const server = spawn(program, ["--host=127.0.0.1", `--port=${port}`], { stdio: "ignore" });
  const stop = () => server.kill();
  await once(server, "spawn");
  // Ending the driver fails the request that it hangs on.
  const deadline = setTimeout(stop, 60_000);
  try {
    const url = `http://127.0.0.1:${port}`;
    await waitForServer(url, 60_000);
    const address = `127.0.0.1:${proxyPort}`;
    const proxy = { proxyType: "manual", httpProxy: address, sslProxy: address };
    const executor = new Executor(new HttpClient(url));
    const driver = WebDriver.createSession(executor, { ...options, proxy }, stop);
    await driver.manage().window().setRect({ width: 1280, height: 900 });
    return driver;
  } catch (error) {
    stop();
    throw error;
  } finally {
    clearTimeout(deadline);
  }
}
