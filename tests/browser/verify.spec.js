import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";

import { BINARY, expect, expectAccessible, test } from "./fixture.js";
import { playRound, press, sitAt } from "./table.js";

const shoe = (page, number) => page.getByRole("region", { name: `Shoe ${number}`, exact: true });

/** Plays one round in front of the page, which is the whole of a continuous shuffler's shoe. */
async function playOneShoe(page, server, rules) {
  const table = await server.openTable({ rules: { shuffle: "continuous", ...rules } });
  const guest = await sitAt(page, server, table);
  await expectSeeded(server, table, guest);
  await playRound(guest, table, [4]);
  return { table, guest };
}

const expectSeeded = (server, table, { id }) =>
  expect
    .poll(async () => (await server.call("GET", `/tables/${table}`)).shoe.seeded_by)
    .toEqual([id]);

test.beforeEach(({ page }) =>
  // A page that is served over plain http to another computer has neither.
  page.addInitScript(() => delete Crypto.prototype.subtle && delete Crypto.prototype.randomUUID),
);

test("the browser seeds every shoe, verifies it, and keeps the house's signed heads", async ({
  page,
  server,
}) => {
  const { table, guest } = await playOneShoe(page, server);
  await expectSeeded(server, table, guest);
  const { seq } = await playRound(guest, table, [4]);
  await press(page, "Verify", "Verify shoe 1");
  for (const number of [1, 2]) {
    await expect(shoe(page, number)).toContainText("Verified");
    await expect(shoe(page, number)).toContainText("Your own seed went into the shuffle");
  }
  await expectAccessible(page);

  const { events } = await server.call("GET", `/tables/${table}/events`);
  const seeds = events
    .filter(({ type }) => type === "shoe_shuffled")
    .map(({ seeds }) => seeds[0].seed);
  expect(new Set(seeds).size).toBe(2);
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Receipts")]);
  const receipts = JSON.parse(await readFile(await download.path(), "utf8"));
  expect(receipts).toMatchObject({ table, house_key: (await server.call("GET", "/house")).key });
  expect(receipts.heads.map((kept) => kept.seq)).toContain(seq);
  const audit = ["audit", "--db", server.database, "--receipts", await download.path()];
  expect(String(execFileSync(BINARY, audit))).toMatch(/Receipts that agree\W+[1-9]/);
});

test("the browser verifies a Spanish shoe", async ({ page, server }) => {
  await playOneShoe(page, server, { spanish_decks: true });
  await press(page, "Verify");
  await expect(shoe(page, 1)).toContainText("cards came in the order of the shoe");
});

test("the shoes of the table that was watched longest ago make room", async ({ page, server }) => {
  await page.goto("/");
  await page.evaluate(() => {
    const names = Array.from({ length: 20 }, (_, age) => `shoes.old.${age}`);
    names.forEach((name) => localStorage.setItem(`cutcard.v1.${name}`, "{}"));
    localStorage.setItem("cutcard.v1.watched", JSON.stringify(names));
  });
  await playOneShoe(page, server);
  const names = await page.evaluate(() => Object.keys(localStorage));
  expect(names.filter((name) => name.includes(".shoes."))).toHaveLength(20);
  expect(names).not.toContain("cutcard.v1.shoes.old.19");
});

test.describe("with a seed", () => {
  test.use({ serverFlags: "--seed 1" });

  test("a shoe that ran dry is verified by someone who came part-way through it", async ({
    page,
    server,
  }) => {
    const table = await server.openTable({ rules: { decks: 1, penetration: 0.95, burn: 0 } });
    const guest = await server.guest("Bob");
    const seats = [1, 2, 3, 4, 5, 6, 7];
    for (const seat of seats) await guest.command(table, { type: "sit", seat, buy_in: 100 });
    let view = await playRound(guest, table, [1]);
    await page.goto(`/table/${table}`);
    await expect(
      page.getByRole("img", { name: `Shoe: ${view.shoe.remaining} cards` }),
    ).toBeVisible();
    // Short rounds leave fewer cards than the 16 that a full table's deal takes.
    while (view.shoe.remaining >= 16) view = await playRound(guest, table, [1]);
    await playRound(guest, table, seats);

    await press(page, "Verify");
    await expect(shoe(page, 1)).toContainText("Verified");
    await expect(shoe(page, 1)).toContainText("part-way through the shoe");
    const { events } = await server.call("GET", `/tables/${table}/events`);
    expect(events.map(({ type }) => type)).toContain("discards_shuffled");
  });
});

test("a record that was changed afterwards fails", async ({ page, server }) => {
  await playOneShoe(page, server);
  const forgeries = [
    [
      "card_dealt",
      (event) => (event.card = event.card === "AS" ? "KS" : "AS"),
      /Card 1 was the .*the record differs/,
    ],
    ["shoe_retired", (event) => (event.seed = "ab".repeat(32)), /does not match the commitment/],
    ["shoe_shuffled", (event) => (event.seeds = []), /left it out of the shuffle/],
  ];
  for (const [type, forge, complaint] of forgeries) {
    await page.route("**/events?*", async (route) => {
      const json = await (await route.fetch()).json();
      forge(json.events.find((event) => event.type === type));
      await route.fulfill({ json });
    });
    await press(page, "Verify");
    await expect(shoe(page, 1)).toContainText("Failed");
    await expect(shoe(page, 1)).toContainText(complaint);
    await press(page, "Close");
  }
});
