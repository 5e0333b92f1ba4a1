// The player: which recording is chosen, what to look for in it, and how far it has been played.
/* global RECORDINGS, announce, byId, make, onAddress, lengthOf, momentOf */
/* global buildScene, drawScene, countersOf, seconds, prefersStillness */
"use strict";

(() => {
  /**
   * What to look for in a run where the threads keep up, and in one where they do not.
   * @type {Record<string, {calm: string, overloaded: string}>}
   */
  const LESSONS = {
    stage1: {
      calm: "The workers of stage 1's pool keep up, so the queue never fills and the producer is never blocked. Try a higher load.",
      overloaded:
        "When the queue of stage 1's pool is full, the producer is blocked until there is room. This is back-pressure. No task is lost, but the waits grow longer.",
    },
    stage2: {
      calm: "The workers of stage 2's pool keep up, so there is always room and no task is rejected. Try a higher load.",
      overloaded:
        "When the queue of stage 2's pool is full, a new task is rejected at once. This is shedding. The producer is never blocked, and the longest wait is shorter than with back-pressure.",
    },
    stage4: {
      calm: "Stage 4's pool starts with one worker, and adds another only when a task finds them all busy. It stops growing as soon as it can keep up.",
      overloaded:
        "Stage 4's pool starts with one worker, and adds another when a task finds them all busy. At its maximum it cannot grow, so the queue fills and the producer is blocked.",
    },
    semaphore: {
      calm: "Every task gets a new thread, which ends with the task. Count the threads: a pool does the same work with a few.",
      overloaded:
        "Every task gets a new thread, which ends with the task. There is one permit for each worker and no queue, so the producer is blocked until a permit is free.",
    },
  };

  const view = byId("watch");
  const choices = /** @type {HTMLFormElement} */ (byId("choices"));
  const scrubber = /** @type {HTMLInputElement} */ (byId("scrubber"));
  let recording = RECORDINGS[0];
  let now = 0;
  /** The animation frame that has been asked for, or 0 while paused. */
  let frame = 0;

  /** @param {number} time */
  function show(time) {
    now = Math.min(time, lengthOf(recording));
    scrubber.value = String(now);
    scrubber.ariaValueText = byId("clock").textContent = seconds(now);
    drawScene(recording, momentOf(recording, now));
  }

  function describe() {
    const counters = countersOf(momentOf(recording, now)).map((pair) => pair.join(": "));
    announce(`At ${seconds(now)}. ${counters.join(". ")}.`);
  }

  function pause() {
    cancelAnimationFrame(frame);
    frame = 0;
    byId("play-label").textContent = "Play";
  }

  function play() {
    pause();
    if (now === lengthOf(recording)) show(0);
    const origin = performance.now() - now;
    const advance = () => {
      show(performance.now() - origin);
      if (now === lengthOf(recording)) playOrPause();
      else frame = requestAnimationFrame(advance);
    };
    frame = requestAnimationFrame(advance);
    byId("play-label").textContent = "Pause";
  }

  function playOrPause() {
    if (frame === 0) return play();
    pause();
    describe();
  }

  function restart() {
    show(0);
    play();
  }

  function load() {
    pause();
    const chosen = [...new FormData(choices).values()].join();
    recording = /** @type {Recording} */ (
      RECORDINGS.find(({ strategy, workers, rate }) => [strategy, workers, rate].join() === chosen)
    );
    const calm = recording.tasks.every(({ answer }) => answer === "submit");
    byId("lesson").textContent = LESSONS[recording.strategy][calm ? "calm" : "overloaded"];
    byId("scaling-note").hidden = recording.strategy !== "stage4";
    const command = `build/compare/pool_compare ${recording.options} --trace run.json`;
    byId("command").replaceChildren(
      ...command.split(/ (?=--)/).flatMap((option) => [make("span", {}, option), " "]),
    );
    scrubber.max = String(lengthOf(recording));
    buildScene(recording);
    show(0);
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (view.hidden || event.ctrlKey || event.metaKey || event.altKey) return;
    const key = event.key.toUpperCase();
    if (key === "P") playOrPause();
    else if (key === "R") restart();
  }

  choices.addEventListener("change", () => {
    load();
    announce(byId("lesson").innerText);
    if (!prefersStillness()) play();
  });
  scrubber.addEventListener("input", () => {
    pause();
    show(scrubber.valueAsNumber);
  });
  scrubber.addEventListener("change", describe);
  byId("play").addEventListener("click", playOrPause);
  byId("restart").addEventListener("click", restart);
  addEventListener("keydown", onKey);
  addEventListener("hashchange", pause);
  onAddress(view, () => {
    document.title = "Watch a pool | workerpool";
    load();
  });
})();
