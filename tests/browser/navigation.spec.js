// The links between the pages, and the table's toolbar.

import { enterPit } from "./books.js";
import { PHONE, expect, expectAccessible, test } from "./fixture.js";
import { button, press, sitAt } from "./table.js";

test("only the pit boss's browser has a link to the pit", async ({ page }) => {
  const links = page.getByRole("navigation", { name: "Pages" }).getByRole("link");
  await page.goto("/");
  await expect(links).toHaveText(["Lobby", "Learn", "Lab", "My play"]);
  await enterPit(page);
  await page.goto("/");
  await links.getByText("Pit").click();
  await press(page, "Leave the pit");
  await expect(button(page, "Enter the pit")).toBeVisible();
  await page.goto("/");
  await expect(links).toHaveCount(4);
});

const SCREENS = [
  [{ width: 360, height: 640 }, "Leave Coach Sound Invite More"],
  [{ width: 640, height: 340 }, "Leave Coach Sound Invite Rules Log Verify Settings"],
];

for (const [viewport, labels] of SCREENS) {
  test(`at ${viewport.width} px every tool has a label, and sound is one tap away`, async ({
    anotherBrowser,
    server,
  }) => {
    const page = await anotherBrowser({ ...PHONE, viewport });
    await sitAt(page, server, await server.openTable({ name: "A table with rather a long name" }));
    const tools = page.locator(".toolbar").getByRole("button");
    await expect(tools).toHaveText(labels.split(" "));
    for (const tool of await tools.all()) {
      await expect(tool).toBeInViewport({ ratio: 1 });
      const { width, height } = await tool.boundingBox();
      expect(Math.min(width, height)).toBeGreaterThanOrEqual(44);
    }
    expect((await page.locator(".toolbar").boundingBox()).height).toBeLessThan(48);
    await expect(button(page, "Sound")).toHaveAttribute("aria-pressed", "false");
    await button(page, "Sound").tap();
    await page.reload();
    await expect(button(page, "Sound")).toHaveAttribute("aria-pressed", "true");
  });
}

test("a phone's other tools are in a menu that keys can work", async ({
  anotherBrowser,
  server,
}) => {
  const page = await anotherBrowser(PHONE);
  await sitAt(page, server, "1");
  await button(page, "More").press("Enter");
  await expect(button(page, "Verify")).toBeVisible();
  await expectAccessible(page);
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("dialog")).toContainText("The rules of this table");
  await page.keyboard.press("Escape");
  await expect(button(page, "More")).toBeFocused();
  for (const dismiss of [
    () => page.keyboard.press("Escape"),
    () => page.touchscreen.tap(60, 400),
  ]) {
    await press(page, "More");
    await expect(button(page, "Verify")).toBeVisible();
    await dismiss();
    await expect(button(page, "Verify")).toBeHidden();
  }
});
