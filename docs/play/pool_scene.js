// Draws a moment of a recorded run: the producer, the queue, the threads and the counters.
/* global byId, make */
/* exported buildScene, drawScene, countersOf, seconds, prefersStillness */
"use strict";

const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** @param {number} milliseconds */
const seconds = (milliseconds) => `${(milliseconds / 1000).toFixed(1)} s`;

/** @param {Recording} recording */
function buildScene({ queue, threads, tasks }) {
  /** @param {Node[]} content */
  const slot = (...content) => make("div", { class: "slot" }, ...content);
  const chips = tasks.map((_, n) => make("span", { id: `task-${n}`, class: "task" }, `${n + 1}`));
  byId("at-producer").replaceChildren(...chips.map((chip) => slot(chip)));
  byId("at-queue").replaceChildren(...Array.from({ length: queue }, () => slot()));
  byId("no-queue").hidden = queue > 0;
  byId("at-threads").replaceChildren(
    ...threads.map((_, n) =>
      make(
        "div",
        { class: "runner" },
        make("span", {}, `thread ${n + 1}`),
        slot(),
        make("small", {}),
      ),
    ),
  );
  byId("at-finished").replaceChildren(...tasks.map(() => slot()));
  byId("at-rejected").replaceChildren(...tasks.map(() => slot()));
  byId("rejections").hidden = tasks.every(({ run }) => run);
}

/**
 * @param {Recording} recording
 * @param {Place[]} places
 * @param {number} n Which task.
 */
function slotOf({ tasks }, places, n) {
  /** @type {(id: string, index: number) => Element} */
  const slot = (id, index) => byId(id).querySelectorAll(".slot")[index];
  const place = places[n];
  const ahead = places.slice(0, n).filter((other) => other === place).length;
  if (place === "queued") return slot("at-queue", ahead);
  if (place === "running") return slot("at-threads", Number(tasks[n].thread));
  return slot(place === "finished" || place === "rejected" ? `at-${place}` : "at-producer", n);
}

/**
 * Puts a task in its new slot at once, and lets it glide there from where it was seen.
 * @param {HTMLElement} chip
 * @param {Element} slot
 */
function moveChip(chip, slot) {
  if (chip.parentElement === slot) return;
  const from = chip.getBoundingClientRect();
  for (const glide of chip.getAnimations()) glide.cancel();
  slot.append(chip);
  if (prefersStillness()) return;
  const to = slot.getBoundingClientRect();
  const translate = [`${from.x - to.x}px ${from.y - to.y}px`, "0 0"];
  chip.animate({ translate }, { duration: 400, easing: "ease-out" });
}

/**
 * @param {Moment} moment
 * @returns {[name: string, value: string][]}
 */
function countersOf({ places, threads, blockedFor, longestWait }) {
  /** @param {Place} place */
  const count = (place) => String(places.filter((each) => each === place).length);
  return [
    ["Running", count("running")],
    ["Finished", count("finished")],
    ["Rejected", count("rejected")],
    ["Threads started", String(threads.filter(({ state }) => state !== "unstarted").length)],
    ["Producer blocked", seconds(blockedFor)],
    ["Longest wait", seconds(longestWait)],
  ];
}

/**
 * @param {Recording} recording
 * @param {Moment} moment
 */
function drawScene(recording, moment) {
  const { places, threads } = moment;
  places.forEach((place, n) => {
    const chip = byId(`task-${n}`);
    chip.dataset.place = place;
    moveChip(chip, slotOf(recording, places, n));
  });
  threads.forEach(({ state, progress }, n) => {
    const runner = /** @type {HTMLElement} */ (byId("at-threads").children[n]);
    runner.dataset.state = state;
    runner.style.setProperty("--progress", `${100 * progress}%`);
    /** @type {Element} */ (runner.lastChild).textContent = state;
  });
  byId("is-blocked").hidden = !places.includes("held");
  byId("is-full").hidden = !byId("at-queue").lastChild?.hasChildNodes();
  byId("counters").replaceChildren(
    ...countersOf(moment).map(([name, value]) =>
      make("div", {}, make("dt", {}, name), make("dd", {}, value)),
    ),
  );
}
