// What the tests of rooms share.

import { button, status } from "./table.js";

export const TELEVISION = { viewport: { width: 1920, height: 1080 } };

/** Opens a room with no pauses and no hurry, and gives its code. */
export async function openRoom(server, host, terms = {}) {
  const unhurried = { pace: "instant", bet_seconds: 300, turn_seconds: 300 };
  return (await server.call("POST", "/rooms", { ...unhurried, ...terms }, host.token)).code;
}

/** The standings on a page, each as `[place, name, chips]`. */
export const standingsOn = (page) =>
  page
    .locator(".standings > li")
    .evaluateAll((rows) =>
      rows.map((row) => [".place", "bdi", "b"].map((part) => row.querySelector(part)?.textContent)),
    );

/** The same, from the server's view of the room. */
export const standingsIn = ({ standings }) =>
  standings.map(({ place, name, chips }) => [
    String(place),
    name,
    Number(chips).toLocaleString("en", { minimumFractionDigits: Number(chips) % 1 ? 2 : 0 }),
  ]);

/** Answers the question that the page asks, if it asks one. */
export async function answer(page, move = "Stand") {
  const [text = ""] = await status(page).allTextContents();
  const name = /^Your turn/.test(text) ? move : /^(Insurance|Even money)/.test(text) && "No thanks";
  // The page may have gone on since it was read.
  if (name)
    await button(page, name)
      .click({ timeout: 2000 })
      .catch(() => {});
}
