// The page's data, and its way of walking it, loaded without a browser.
import { readFileSync } from "node:fs";
import { runInThisContext } from "node:vm";

const read = (name) => readFileSync(new URL(`../${name}`, import.meta.url), "utf8");

export const { LEVELS, walk, everyOrder } = runInThisContext(
  `${read("levels.js")}${read("race_tree.js")}({ LEVELS, walk, everyOrder })`,
);

export const fails = (version, order) => walk(version, order).state.outcome.failed;
export const failingOrders = (version) => everyOrder(version).filter((o) => fails(version, o));
export const safeOrders = (version) => everyOrder(version).filter((o) => !fails(version, o));
