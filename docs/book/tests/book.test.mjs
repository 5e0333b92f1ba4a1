/* global document, getComputedStyle, LEVELS */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFile, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname } from "node:path";
import { after, test } from "node:test";

import { launchChromium } from "../../browser.mjs";

const ROOT = new URL("../../../", import.meta.url);
const SITE = new URL("build/book/site/", ROOT);
const TYPES = { ".html": "text/html", ".css": "text/css", ".svg": "image/svg+xml" };
const PAGES = readFileSync(new URL("docs/book/contents.txt", ROOT), "utf8").match(/\S+\.md/g);
const addressOf = (page) => page.replace("README.md", "index.md").replace(/md$/, "html");

execFileSync("cmake", ["--workflow", "--preset", "book"], { cwd: ROOT, encoding: "utf8" });

// It has the book under /course/, and nothing anywhere else.
const server = createServer((request, response) => {
  const path = new URL(request.url, "http://localhost").pathname;
  if (!path.startsWith("/course/")) return response.writeHead(404).end();
  readFile(new URL(path.replace("/course/", "./"), SITE), (error, bytes) => {
    const type = TYPES[extname(path)] ?? "text/javascript";
    response.writeHead(error ? 404 : 200, { "content-type": type }).end(bytes);
  });
}).listen(0, "127.0.0.1");
await once(server, "listening");
const SERVED = `http://127.0.0.1:${server.address().port}/course/`;

const browser = await launchChromium();
after(() => browser.close().then(() => server.close()));

/** A test on a phone, which also fails on a console message, or a request outside the book. */
function bookTest(name, top, body) {
  test(name, async () => {
    const page = await browser.newPage({ baseURL: top, viewport: { width: 360, height: 740 } });
    const faults = [];
    page.on("console", (message) => faults.push(`${page.url()}: ${message.text()}`));
    page.on("pageerror", (error) => faults.push(`${page.url()}: ${error.message}`));
    page.on("request", (sent) => {
      if (!sent.url().startsWith(top) || sent.resourceType() === "font") faults.push(sent.url());
    });
    await body(page);
    await page.close();
    assert.deepEqual(faults, []);
  });
}

/** With everything unfolded, the boxes around the text that could be scrolled sideways. */
function tooWide() {
  for (const fold of document.querySelectorAll("details")) fold.open = true;
  return [...document.querySelectorAll("html, .content")]
    .filter((box) => box.scrollWidth > box.clientWidth)
    .map((box) => box.tagName);
}

const diagramsDrawn = (page) =>
  page.waitForFunction(() =>
    [...document.querySelectorAll(".mermaid")].every((box) => box.firstChild.style?.minWidth),
  );

bookTest("every page loads, draws its diagrams and fits a phone", SITE.href, async (page) => {
  for (const name of PAGES) {
    await page.goto(addressOf(name));
    await diagramsDrawn(page);
    const written = readFileSync(new URL(name, ROOT), "utf8").match(/```mermaid/g) ?? [];
    assert.equal(await page.locator(".mermaid > svg").count(), written.length, name);
    assert.deepEqual(await page.evaluate(tooWide), [], name);
  }
});

bookTest("each race is linked from its chapter", SITE.href, async (page) => {
  await page.goto("docs/play/index.html");
  const levels = await page.evaluate(() => LEVELS);
  for (const { name, chapter } of levels) {
    // With no address, the page opens its first level.
    const link = `play/index.html(#${name})${name === levels[0].name ? "?" : ""}"`;
    const html = readFileSync(new URL(chapter.split("#")[0], SITE), "utf8");
    assert.ok(html.match(link), `${chapter} has no link to ${name}`);
  }
});

test("the changes from each stage to the next are shown", () => {
  const book = PAGES.map((name) => readFileSync(new URL(addressOf(name), SITE), "utf8")).join();
  const stages = ["stage1_basic", "stage2_nonblocking", "stage3_futures", "stage4_dynamic"];
  for (const [n, old] of stages.entries()) {
    const next = stages[n + 1] ?? "stage4_dynamic/tuned";
    assert.ok(book.includes(`changes from ${old}/include to ${next}/include`), next);
  }
});

for (const [where, top] of Object.entries({ "from files": SITE.href, "under a path": SERVED })) {
  const arrives = (page, address) => page.waitForURL((url) => url.href.startsWith(top + address));

  bookTest(`${where}: search finds a chapter`, top, async (page) => {
    await page.goto("docs/api.html");
    await page.locator("#mdbook-search-toggle").click();
    await page.locator("#mdbook-searchbar").pressSequentially("sizing");
    await page.locator('#mdbook-searchresults a[href*="sizing.html"]').first().click();
    await arrives(page, "docs/sizing.html");
  });

  bookTest(`${where}: next and previous follow the contents`, top, async (page) => {
    await page.goto("index.html");
    await page.getByRole("link", { name: "Next chapter" }).click();
    await arrives(page, addressOf(PAGES[1]));
    await page.getByRole("link", { name: "Previous chapter" }).click();
    await arrives(page, "index.html");
  });

  bookTest(`${where}: a hint unfolds, and so does the answer, in colour`, top, async (page) => {
    await page.goto("docs/exercises/my-pool/03-close.html");
    const inside = ["details p code", ".hljs-addition", ".hljs-deletion"];
    const parts = inside.map((selector) => page.locator(selector).first());
    const shown = () => Promise.all(parts.map((part) => part.isVisible()));
    assert.deepEqual(await shown(), [false, false, false]);
    await page.getByText("Hint 1").click();
    await page.getByText("Show the changes").click();
    assert.deepEqual(await shown(), [true, true, true]);
    const colours = parts.map((part) => part.evaluate((each) => getComputedStyle(each).color));
    assert.equal(new Set(await Promise.all(colours)).size, 3);
  });

  bookTest(`${where}: a race leads back to its chapter, and to its source`, top, async (page) => {
    await page.goto("stage1_basic/index.html");
    await diagramsDrawn(page);
    await page.locator('main a[href$="play/index.html#lost_wakeup"]').first().click();
    await page.getByRole("heading", { name: "The lost wake-up" }).waitFor();
    await page.locator("#chapter").click();
    await arrives(page, "stage1_basic/index.html");
    await page.goBack();
    await page.locator("#source").click();
    await arrives(page, "source/stage1_basic/pitfalls/lost_wakeup.cpp.html");
    await page.locator(".source .hljs-keyword").first().waitFor();
    assert.deepEqual(await page.evaluate(tooWide), []);
    await page.locator("#mdbook-sidebar-toggle").click();
    await page.getByRole("link", { name: "Troubleshooting" }).click();
    await arrives(page, "docs/troubleshooting.html");
  });
}
