// What the tests do in a page. Each step waits for what it needs, as the pages draw late.

import { expect } from "@playwright/test";
import { By } from "selenium-webdriver";

/** XPath for the links and buttons that have this name, and can be pressed. */
const control = (name) =>
  `//*[self::a or self::button][not(@aria-disabled="true" or @disabled)]` +
  `[@aria-label="${name}" or text()[normalize-space()="${name}"] or *[normalize-space()="${name}"]]`;

export class Tab {
  constructor(driver) {
    this.driver = driver;
  }

  /** Runs a function in the page. */
  run(script, ...values) {
    return this.driver.executeScript(script, ...values);
  }

  /** The words in the first element that a CSS selector finds, if it finds one. */
  text(selector) {
    const read = (selector) => document.querySelector(selector)?.textContent ?? "";
    return this.run(read, selector).then((text) => text.replace(/\s+/g, " ").trim());
  }

  /** Waits for an element's words to match a pattern, and gives the match. */
  async sees(selector, pattern) {
    let text;
    await eventually(async () => expect((text = await this.text(selector))).toMatch(pattern));
    return text.match(pattern);
  }

  /** Clicks the first of these links and buttons that is offered, if any is. */
  async pressIfOffered(...names) {
    const [found] = await this.driver.findElements(By.xpath(names.map(control).join("|")));
    await found?.click();
    return Boolean(found);
  }

  press(name) {
    return eventually(async () => expect(await this.pressIfOffered(name), name).toBe(true));
  }

  click(selector) {
    return eventually(() => this.driver.findElement(By.css(selector)).click());
  }

  /** Types into the field that has this label. */
  type(label, keys) {
    const field = By.xpath(`//*[@id=//label[normalize-space()="${label}"]/@for]`);
    return eventually(() => this.driver.findElement(field).sendKeys(keys));
  }
}

export const eventually = (step) => expect(step).toPass({ intervals: [200], timeout: 60_000 });
