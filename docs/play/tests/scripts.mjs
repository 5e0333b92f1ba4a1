import { readFileSync } from "node:fs";
import { runInThisContext } from "node:vm";

export const read = (name) => readFileSync(new URL(`../${name}`, import.meta.url), "utf8");

/** Runs some of the page's scripts without a browser, and returns what they define as `names`. */
export const load = (scripts, names) =>
  runInThisContext(`${scripts.map(read).join("")}({ ${names} })`);
