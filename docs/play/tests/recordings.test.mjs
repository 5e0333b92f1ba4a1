// The recordings must show what the page says about them.
import assert from "node:assert/strict";
import { test } from "node:test";

import { load, read } from "./scripts.mjs";

const { RECORDINGS, lengthOf, momentOf } = load(
  ["recordings.js", "pool_moment.js"],
  "RECORDINGS, lengthOf, momentOf",
);
const PAGE = read("index.html");
const [TASKS, SECONDS] = PAGE.match(/offers (\d+) tasks.* sleeps for ([\d.]+) s/)
  .slice(1)
  .map(Number);
/** How long a thread may have been kept from running, in ms, before a reader would notice. */
const NOISE = 200;

const overloaded = ({ workers, rate }) => rate * SECONDS > workers;
const answers = ({ tasks }) => [...new Set(tasks.map(({ answer }) => answer))].sort();
const longestWait = (run) => momentOf(run, lengthOf(run)).longestWait;
const count = (run, now, place) => momentOf(run, now).places.filter((p) => p === place).length;
const mostAtOnce = (spans) =>
  Math.max(0, ...spans.map(([at]) => spans.filter(([from, to]) => from <= at && at < to).length));

function testEach(name, strategy, body) {
  test(name, async (context) => {
    const runs = RECORDINGS.filter((run) => run.strategy.match(strategy));
    assert.ok(runs.some(overloaded) && !runs.every(overloaded));
    for (const run of runs) await context.test(run.options, () => body(run));
  });
}

test("Every choice on the page has a recording, and every recording can be chosen", () => {
  const values = (name) =>
    [...PAGE.matchAll(`name="${name}" value="(\\w+)"`)].map(([, value]) => value);
  const choices = values("strategy").flatMap((strategy) =>
    values("workers").flatMap((workers) => values("rate").map((rate) => [strategy, workers, rate])),
  );
  assert.deepEqual(
    RECORDINGS.map(({ strategy, workers, rate }) => [strategy, workers, rate].join()),
    choices.map(String),
  );
});

testEach("Tasks arrive at the rate, and run once each within the limits", /./, (run) => {
  assert.equal(run.tasks.length, TASKS);
  run.tasks.forEach((task, n) => {
    assert.equal(task.arrived, (1000 * n) / run.rate);
    assert.equal(task.answer === "rejected", !task.run);
    if (!task.run) return;
    const [[born, gone], [started, ended]] = [run.threads[task.thread], task.run];
    assert.ok(task.arrived <= task.offer[0] && task.offer[0] <= started);
    assert.ok(born <= started && ended <= gone);
    assert.ok(Math.abs(ended - started - 1000 * SECONDS) < NOISE);
  });
  const ran = run.tasks.filter((task) => task.run);
  assert.ok(mostAtOnce(ran.map((task) => task.run)) <= run.workers);
  for (const n of run.threads.keys()) {
    assert.ok(mostAtOnce(ran.filter(({ thread }) => thread === n).map((task) => task.run)) <= 1);
  }
  assert.ok(mostAtOnce(ran.map((task) => [task.offer[1] + NOISE, task.run[0]])) <= run.queue);
});

testEach("The producer is blocked or refused only under overload, at a full queue", /./, (run) => {
  const refusal = run.strategy === "stage2" ? "rejected" : "blocked";
  assert.deepEqual(answers(run), overloaded(run) ? [refusal, "submit"] : ["submit"]);
  for (const { offer } of run.tasks.filter(({ answer }) => answer === refusal)) {
    assert.equal(count(run, (offer[0] + offer[1]) / 2, "queued"), run.queue);
  }
  if (!overloaded(run)) assert.ok(longestWait(run) < NOISE);
});

testEach("A fixed pool keeps the same threads", /stage[12]/, (run) => {
  assert.equal(run.threads.length, run.workers);
});

testEach("Shedding makes the waits shorter than back-pressure does", "stage2", (run) => {
  const blocking = RECORDINGS.find(
    ({ strategy, workers, rate }) =>
      strategy === "stage1" && workers === run.workers && rate === run.rate,
  );
  if (overloaded(run)) assert.ok(longestWait(run) < longestWait(blocking));
});

testEach(
  "A scaling pool grows from one worker to what it needs, and none retires",
  "stage4",
  (run) => {
    assert.equal(run.threads.filter(([born]) => born < NOISE).length, 1);
    assert.equal(run.threads.length, Math.min(run.workers, Math.ceil(run.rate * SECONDS)));
    assert.ok(run.threads.every(([, gone]) => gone >= run.tasks.at(-1).offer[0]));
  },
);

testEach("The semaphore has a thread for each task, which ends with it", "semaphore", (run) => {
  assert.equal(new Set(run.tasks.map(({ thread }) => thread)).size, TASKS);
  for (const task of run.tasks) assert.ok(run.threads[task.thread][1] - task.run[1] < NOISE);
});

test("A moment puts each task in its place, and sums the waits so far", () => {
  const run = {
    queue: 1,
    threads: [[0, 40]],
    tasks: [
      { arrived: 0, offer: [0, 2], answer: "submit", thread: 0, run: [1, 10] },
      { arrived: 3, offer: [3, 3], answer: "submit", thread: 0, run: [12, 20] },
      { arrived: 4, offer: [4, 10], answer: "blocked", thread: 0, run: [20, 30] },
      { arrived: 5, offer: [10, 10], answer: "rejected" },
    ],
  };
  assert.deepEqual(momentOf(run, 2).places, ["running", "coming", "coming", "coming"]);
  assert.deepEqual(momentOf(run, 5.5), {
    places: ["running", "queued", "held", "waiting"],
    threads: [{ state: "busy", progress: 0.5 }],
    blockedFor: 1.5,
    longestWait: 2.5,
  });
  assert.deepEqual(momentOf(run, 11).places, ["finished", "queued", "waiting", "rejected"]);
  const states = [0, 11, lengthOf(run)].map((now) => momentOf(run, now).threads[0].state);
  assert.deepEqual(states, ["unstarted", "idle", "ended"]);
});
