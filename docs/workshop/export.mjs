// Exports the slides and the handout. `npm run slides` writes them into build/slides/.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { extname, join, relative, resolve, sep } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

import { marpCli } from "@marp-team/marp-cli";

import { launchChromium } from "../browser.mjs";

const WORKSHOP = fileURLToPath(new URL(".", import.meta.url));

/** @param {string} picture A path from this folder, to an SVG or a PNG. */
function dataAddress(picture) {
  const type = extname(picture) === ".svg" ? "svg+xml" : "png";
  return `data:image/${type};base64,${readFileSync(join(WORKSHOP, picture), "base64")}`;
}

/**
 * Marp copies addresses as they are, so they would lead nowhere from another folder.
 * Links open in a new tab, so that the presenter keeps their place.
 * @param {string} html
 * @param {string} folder
 */
function movedTo(html, folder) {
  const wayBack = relative(folder, WORKSHOP).split(sep).map(encodeURIComponent).join("/");
  return html
    .replace(/<img src="([\w./-]+)"/g, (_, picture) => `<img src="${dataAddress(picture)}"`)
    .replace(/<a href="([\w./-]+[#"])/g, (_, to) => `<a target="_blank" href="${wayBack}/${to}`);
}

/**
 * Writes NAME.html and NAME.pdf into the folder, from NAME.md and its theme NAME.css.
 * @param {import("playwright-core").Page} page Is left showing the HTML.
 * @param {string} name
 * @param {string} folder
 */
export async function exportDocument(page, name, folder) {
  const source = join(WORKSHOP, name);
  const html = join(folder, `${name}.html`);
  const words = [`${source}.md`, "--no-stdin", "--theme-set", `${source}.css`, "--output", html];
  if ((await marpCli(words)) !== 0) throw new Error(`Marp could not convert ${name}.md.`);
  writeFileSync(html, movedTo(readFileSync(html, "utf8"), folder));
  await page.goto(pathToFileURL(html).href);
  const path = join(folder, `${name}.pdf`);
  await page.pdf({ path, preferCSSPageSize: true, printBackground: true });
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const folder = resolve(WORKSHOP, "../../build/slides");
  mkdirSync(folder, { recursive: true });
  const browser = await launchChromium();
  const page = await browser.newPage();
  await exportDocument(page, "slides", folder);
  await exportDocument(page, "handout", folder);
  await browser.close();
  rmSync(join(folder, "handout.html"));
  console.log(`slides.html, slides.pdf and handout.pdf are in ${folder}`);
}
