import assert from "node:assert/strict";
import { test } from "node:test";

import { LEVELS, fails, failingOrders, safeOrders, walk } from "./levels.mjs";

/** As with --schedule: a thread that cannot move loses its turn, and then A goes on before B. */
function orderFrom(version, keys) {
  let order = "";
  const movers = () => Object.keys(walk(version, order).state.steps);
  for (const key of keys) if (movers().includes(key)) order += key;
  while (movers().length > 0) order += movers()[0];
  return order;
}

function* everyKeySequence(length, start = "") {
  if (length === 0) yield start;
  else for (const key of "ABC") yield* everyKeySequence(length - 1, start + key);
}

test("Every level can be won and lost, and its fix cannot be broken", () => {
  assert.ok(LEVELS.length >= 8);
  for (const { name, mistake, fix } of LEVELS) {
    assert.ok(failingOrders(mistake).length > 0, name);
    assert.ok(safeOrders(mistake).length > 0, name);
    assert.deepEqual(failingOrders(fix), [], name);
  }
});

test("No two levels fail in the same set of orders", () => {
  const sets = LEVELS.map(({ mistake }) => failingOrders(mistake).join());
  assert.equal(new Set(sets).size, LEVELS.length);
});

test("No one sequence of keys wins more than half of the levels", () => {
  for (const keys of everyKeySequence(9)) {
    const won = LEVELS.filter(({ mistake }) => fails(mistake, orderFrom(mistake, keys)));
    assert.ok(2 * won.length <= LEVELS.length, `${keys} wins ${won.map(({ name }) => name)}`);
  }
});

test("A thread that waits is shown at a line that can make it wait", () => {
  const causes = { blocked: /lock|wait/, asleep: /wait|sleep/ };
  for (const { threads, states } of LEVELS.flatMap(({ mistake, fix }) => [mistake, fix])) {
    for (const state of states) {
      threads.forEach(({ code }, n) => {
        if (state.is[n] in causes) assert.match(code[state.at[n]], causes[state.is[n]]);
      });
    }
  }
});
