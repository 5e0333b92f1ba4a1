/* global document, getComputedStyle */
import assert from "node:assert/strict";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";

import { launchChromium } from "../../browser.mjs";
import { exportDocument } from "../export.mjs";

const folder = mkdtempSync(join(tmpdir(), "the slides "));
const browser = await launchChromium();
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** Runs in the page. Gives the title of each sheet that has something in its margins. */
function overflowing(sheets) {
  const spills = (sheet) => {
    const style = getComputedStyle(sheet);
    const edge = sheet.getBoundingClientRect();
    const scale = edge.width / sheet.offsetWidth;
    const right = edge.right - parseFloat(style.paddingRight) * scale + 1;
    const bottom = edge.bottom - parseFloat(style.paddingBottom) * scale + 1;
    const outside = (part) => {
      const box = part.getBoundingClientRect();
      return box.right > right || box.bottom > bottom;
    };
    const [title, first] = [...sheet.children].map((part) => part.getBoundingClientRect());
    return !scale || title.bottom > first.top + 1 || [...sheet.querySelectorAll("*")].some(outside);
  };
  return sheets.filter(spills).map((sheet) => sheet.firstElementChild.textContent);
}

const pagesIn = (name) =>
  readFileSync(join(folder, `${name}.pdf`), "latin1").match(/\/Type \/Page\b/g).length;

/** Exports a document, and checks what must hold for both. Returns its number of sheets. */
async function checkedSheets(name) {
  const page = await browser.newPage();
  const fetched = [];
  page.on("request", (sent) => fetched.push(sent.url()));
  await exportDocument(page, name, folder);
  assert.deepEqual(fetched, [page.url()], "it needs no other file, and no network");

  await page.emulateMedia({ media: "print" }); // This lays out every slide at once.
  const sheets = page.locator("foreignObject > section");
  assert.deepEqual(await sheets.evaluateAll(overflowing), []);

  const { undrawn, links } = await page.evaluate(() => ({
    undrawn: [...document.images].filter((image) => !image.naturalWidth).map(({ alt }) => alt),
    links: [...document.links].map(({ href }) => href),
  }));
  assert.deepEqual(undrawn, []);
  assert.notEqual(links.length, 0);
  for (const link of links) assert.ok(existsSync(new URL(link)), link);

  const count = await sheets.count();
  await page.close();
  return count;
}

test("every slide fits, has its pictures, and is one page of the PDF", async () => {
  const slides = await checkedSheets("slides");
  assert.ok(slides > 1);
  assert.equal(pagesIn("slides"), slides);
});

test("the handout fits on one page", async () => {
  assert.equal(await checkedSheets("handout"), 1);
  assert.equal(pagesIn("handout"), 1);
});
