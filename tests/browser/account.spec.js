import { expect, expectAccessible, playAs, test } from "./fixture.js";
import { button, press, seat, sitAt } from "./table.js";

async function enter(page, login, password) {
  await page.getByLabel("Login").fill(login);
  await page.getByLabel("Password").fill(password);
  await page.keyboard.press("Enter");
}

test("a guest takes a name and a login, finds their seat from another browser, and signs out", async ({
  page,
  anotherBrowser,
  server,
}) => {
  await sitAt(page, server, "1");
  await press(page, "Ada 1,000.00", "Change name");
  await page.getByLabel("Name", { exact: true }).fill("Ada L");
  await press(page, "Save", "Add a login");
  await enter(page, "ada", "short");
  await expect(page.getByRole("dialog")).toContainText("A password has 8 to 256 characters.");
  await expectAccessible(page);
  await enter(page, "ada", "a long password");
  await expect(page.getByRole("dialog")).toContainText("Signed in as ada");
  await press(page, "Sign out");
  await expect(button(page, "Sign in")).toBeVisible();
  await expect(button(page, "Add 5")).toBeHidden();

  const other = await anotherBrowser();
  await other.goto("/");
  await press(other, "Sign in");
  await enter(other, "Ada", "not the password");
  await expect(other.getByRole("dialog").getByRole("alert")).toBeVisible();
  await enter(other, "Ada", "a long password");
  await other.getByRole("link", { name: "Back to your seat" }).click();
  await press(other, "Add 25");
  await expect(seat(other, 4)).toHaveAccessibleName("Seat 4: Ada L (you)");
});

test("a page finds its player though the server was busy at first", async ({ page, server }) => {
  await playAs(page, await server.guest("Ada"));
  await page.route("**/api/v1/me", (route) => route.fulfill({ status: 503 }), { times: 1 });
  await page.goto("/me");
  await expect(button(page, "Ada 1,000.00")).toBeVisible();
});

test("two clicks at once make one guest", async ({ page, server }) => {
  await page.goto("/learn");
  await button(page, "Practice table").evaluate((pressed) => {
    pressed.click();
    pressed.click();
  });
  await expect(page).toHaveURL(/\/table\//);
  expect((await server.call("GET", "/players?search=Guest")).players).toHaveLength(1);
});

test("a tab follows another's sign-in, and writes nothing back", async ({ page, server }) => {
  await page.goto("/");
  await expect(button(page, "Sign in")).toBeVisible();
  await page.evaluate(() => {
    window.written = [];
    Storage.prototype.setItem = (key) => window.written.push(key);
  });
  await playAs(await page.context().newPage(), await server.guest("Ada"));
  await expect(button(page, "Ada 1,000.00")).toBeVisible();
  expect(await page.evaluate(() => window.written)).toEqual([]);
});
