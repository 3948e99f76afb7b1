import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";

import { expect, test } from "./fixture.js";
import { press, sitAt, status } from "./table.js";

const POSTGRES = process.env.CUTCARD_TEST_POSTGRES;
const psql = (statement) => execFileSync("psql", [POSTGRES, "--quiet", "--command", statement]);

test.skip(!POSTGRES, "it needs a PostgreSQL server named by CUTCARD_TEST_POSTGRES");

test("a browser plays on by itself when its table's node is killed", async ({ page, server }) => {
  const name = `cutcard_test_${randomBytes(8).toString("hex")}`;
  const database = `${POSTGRES}${POSTGRES.includes("?") ? "&" : "?"}dbname=${name}`;
  psql(`CREATE DATABASE ${name}`);
  const owner = new server.constructor(database, ["--seed", "2"]);
  try {
    await server.stop();
    Object.assign(server, { database, flags: owner.flags });
    await server.start();
    await owner.start();
    await sitAt(page, server, await owner.openTable({ rules: { insurance: false } }));
    await press(page, "Add 25", "Deal");
    await expect(status(page)).toContainText("against the dealer's");
    const prompt = await status(page).textContent();

    await owner.stop();
    await expect(page.getByRole("alert")).toContainText("Reconnecting");
    await expect(page.getByRole("alert")).toBeEmpty({ timeout: 10_000 });
    await expect(status(page)).toHaveText(prompt);
    await press(page, "Stand");
    await expect(status(page)).toContainText(/You (win|lose)|Push/);
  } finally {
    await Promise.all([owner.stop(), server.stop()]);
    psql(`DROP DATABASE ${name} WITH (FORCE)`);
  }
});
