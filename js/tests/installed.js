// The package as a user gets it: packed, and installed in a folder outside the checkout.

import { execFile } from "node:child_process";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { promisify } from "node:util";

export const checkout = resolve(import.meta.dirname, "../..");

/** Only a hang should take this long. */
const PATIENCE = 20 * 60_000;

/**
 * What a program prints, if it succeeds and ends by itself.
 * @param {string} cwd @param {string} program @param {string[]} words
 */
export async function output(cwd, program, ...words) {
  try {
    return (await promisify(execFile)(program, words, { cwd, timeout: PATIENCE })).stdout;
  } catch (cause) {
    // tsc complains on standard output.
    throw new Error(`${cause}\n${Object(cause).stdout}`);
  }
}

/** @param {string[]} words */
export const cutcard = (...words) =>
  output(checkout, process.env.CUTCARD ?? "target/debug/cutcard", ...words);

export async function install() {
  const folder = await mkdtemp(join(tmpdir(), "cutcard-npm-"));
  const built = join(folder, "built");
  await output(checkout, "scripts/npm", built);
  const tarball = (await output(folder, "npm", "pack", "--silent", built)).trim();
  await rm(built, { recursive: true });
  await writeFile(join(folder, "package.json"), '{ "private": true, "type": "module" }');
  await output(folder, "npm", "install", "--offline", "--no-audit", `./${tarball}`);
  return folder;
}
