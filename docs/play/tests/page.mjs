// What the tests of every view share.
import assert from "node:assert/strict";
import { after, test } from "node:test";

import { launchChromium } from "../../browser.mjs";

export const PAGE = new URL("../index.html", import.meta.url).href;
const browser = await launchChromium();
after(() => browser.close());

/** A test on a fresh page, which also fails on any console error or use of the network. */
export function pageTest(name, address, body, options = {}) {
  test(name, async () => {
    const page = await browser.newPage(options);
    const faults = [];
    page.on("console", (message) => faults.push(message.text()));
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("request", (sent) => sent.url().startsWith("file:") || faults.push(sent.url()));
    await page.goto(`${PAGE}#${address}`);
    await body(page);
    await page.close();
    assert.deepEqual(faults, []);
  });
}

export const control = (page, name) =>
  page.getByRole("button", { name, exact: true }).or(page.getByRole("link", { name, exact: true }));
export const words = async (page, selector) =>
  (await page.locator(selector).allInnerTexts()).map((text) => text.replace(/\s+/g, " ").trim());
export const heading = (page, name) => page.getByRole("heading", { name, exact: true }).waitFor();

export async function tabTo(page, locator) {
  const target = await locator.elementHandle();
  for (let presses = 0; presses < 200; ++presses) {
    if (await target.evaluate((element) => element.matches(":focus-visible"))) return;
    await page.keyboard.press("Tab");
  }
  assert.fail(`Tab never reaches ${locator}`);
}

/** Whatever in this view is wider than the room that it has. */
export const overflowing = (page, view) =>
  page
    .locator(`html, ${view} *`)
    .evaluateAll((boxes) =>
      boxes
        .filter((box) => box.clientWidth > 0 && box.scrollWidth > box.clientWidth + 1)
        .map((box) => box.outerHTML.slice(0, 80)),
    );
