// The races' data, and the page's way of walking it.
import { load } from "./scripts.mjs";

export const { LEVELS, walk, everyOrder } = load(
  ["levels.js", "race_tree.js"],
  "LEVELS, walk, everyOrder",
);

export const fails = (version, order) => walk(version, order).state.outcome.failed;
export const failingOrders = (version) => everyOrder(version).filter((o) => fails(version, o));
export const safeOrders = (version) => everyOrder(version).filter((o) => !fails(version, o));
