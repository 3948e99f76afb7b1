// Inviting friends, and how they come in.

import { spawnSync } from "node:child_process";

import { PHONE, expect, expectAccessible, test } from "./fixture.js";
import { button, press, seat } from "./table.js";

test("a server that is not shared says how to share it, and shows no code", async ({
  page,
  server,
}) => {
  await page.goto("/table/1");
  await press(page, "Invite");
  await expect(page.getByRole("textbox")).toHaveValue(`${server.url}/table/1`);
  const command = `cutcard --share --listen 0.0.0.0:${new URL(server.url).port}`;
  await expect(page.getByRole("dialog")).toContainText(command);
  await expect(page.getByRole("img", { name: /QR code/ })).toBeHidden();
});

test.describe("behind a tunnel", () => {
  test.use({ ...PHONE, serverFlags: "--public-url https://cards.example" });

  test("Invite has the table's public link, and a code that scans", async ({ page }) => {
    await page.goto("/table/2");
    await press(page, "Invite");
    await expect(page.getByRole("textbox")).toHaveValue("https://cards.example/table/2");
    await expect(page.getByRole("dialog")).not.toContainText("--share");
    await expectAccessible(page);
    const path = test.info().outputPath("invite.png");
    await page.screenshot({ path, animations: "disabled" });
    const { error, stdout } = spawnSync("zbarimg", ["--quiet", "--raw", "--nodbus", path]);
    test.skip(Boolean(error), "it needs zbarimg");
    expect(String(stdout)).toBe("https://cards.example/table/2\n");
  });
});

test("Play offers a visitor a name, once", async ({ page }) => {
  await page.goto("/");
  await page.getByRole("link", { name: "Play at Downtown" }).click();
  await page.getByLabel("Your name").fill("Ada");
  await press(page, "Sit down");
  await expect(seat(page, 4)).toHaveAccessibleName("Seat 4: Ada (you)");
  await press(page, "Leave");
  await page.getByRole("link", { name: "Play at European" }).click();
  await expect(seat(page, 4)).toHaveAccessibleName("Seat 4: Ada (you)");
  await expect(page.getByRole("dialog")).toBeHidden();
});

test("a visitor's first practice table offers a name too", async ({ page }) => {
  await page.goto("/");
  await press(page, "Open a practice table", "Open the table");
  await page.getByLabel("Your name").fill("Ada");
  await press(page, "Sit down");
  await expect(seat(page, 4)).toHaveAccessibleName("Seat 4: Ada (you)");
  await expect(button(page, "Set up")).toBeVisible();
  await press(page, "Leave", "Open a practice table", "Open the table");
  await expect(seat(page, 4)).toHaveAccessibleName("Seat 4: Ada (you)");
});
