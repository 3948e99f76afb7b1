// Finds the browser: $CHROMIUM, else one on the PATH, else the one that Playwright installs.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

// The headless shell runs these tests in two thirds of the whole browser's processor time.
const NAMES = ["chromium-headless-shell", "chromium", "chromium-browser"];

const folders = (process.env.PATH ?? "").split(delimiter);
const paths = NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
const onPath = paths.find((path) => existsSync(path));

export const launchOptions = {
  executablePath: process.env.CHROMIUM ?? onPath,
  args: ["--disable-gpu", "--disable-quic"],
};
