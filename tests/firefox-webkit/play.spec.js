// A round, a drill and a lab job. They find their way by links, since the site's paths differ.

import { expect, test } from "./fixture.js";
import { eventually } from "./tab.js";

const STATUS = ".dock [role=status] b";
const amount = (text) => Number(text.replace(/[^\d.]/g, ""));

test("a round is played, and the bankroll moves by its result", async ({ tab }) => {
  await tab.click("a[aria-label^='Play at']");
  await eventually(async () => {
    await tab.pressIfOffered("Sit down");
    expect(await tab.text(STATUS)).toBe("Place your bet");
  });
  const bankroll = async () => amount(await tab.text(".dock .bankroll dd"));
  const before = await bankroll();
  await tab.press("Add 25");
  await tab.sees(".dock .staked dd", /^25/);
  await tab.press("Deal");

  await eventually(async () => {
    await tab.pressIfOffered("No thanks", "Stand");
    expect(await tab.text(STATUS)).toMatch(/^(You win|You lose|Push)/);
  });
  const [, result, stake] = await tab.sees(STATUS, /^(?:You (win|lose) (25|37\.50)|Push)$/);
  const net = { win: Number(stake), lose: -stake }[result] ?? 0;
  await expect.poll(bankroll).toBe(before + net);
});

test("a drill marks an answer, and remembers it", async ({ tab }) => {
  await tab.press("Learn");
  await tab.click("button[aria-label^='soft 18 against 9']");
  await tab.press("Stand");
  await tab.sees(".verdict", /^Not quite.*Soft 18 against a 9: hit\./);

  await tab.press("Learn");
  await tab.click("button[aria-label^='soft 18 against 9: hit; missed']");
  await tab.press("Hit");
  await tab.sees(".verdict", /^Right/);
});

test("the lab works out an edge, and simulates and plots a game", async ({ tab }) => {
  await tab.press("Lab");
  await tab.sees("main", /House edge, best play ?0\.330%/);

  await tab.press("Simulate");
  await tab.type("Rounds", "1 million");
  await tab.click("form button.primary");
  await tab.sees("main", /Done\./);
  await tab.sees("main", /After 1,0\d\d,\d{3} rounds/);
  const isDrawn = () => {
    const plot = document.querySelector("[role=img] canvas");
    plot.scrollIntoView({ block: "end" });
    return plot.getContext("2d").getImageData(0, 0, plot.width, plot.height).data.some(Boolean);
  };
  await eventually(async () => expect(await tab.run(isDrawn)).toBe(true));
});
