// Reads one moment out of a run in recordings.js. It only compares recorded times.
/* exported lengthOf, momentOf */
"use strict";

/**
 * Every time is in milliseconds since the first task arrived.
 * @typedef {[from: number, to: number]} Span
 *
 * @typedef {object} RecordedTask
 * @property {number} arrived
 * @property {Span} offer From the producer's call to its answer. The task may start before that.
 * @property {string} answer "submit", "blocked" (accepted after a wait) or "rejected".
 * @property {number} [thread] An index into `threads`, unless the task was rejected.
 * @property {Span} [run]
 *
 * @typedef {object} Recording
 * @property {string} strategy
 * @property {number} workers
 * @property {number} rate Tasks that arrive each second.
 * @property {number} queue Its capacity, or 0 if there is no queue.
 * @property {string} options What pool_compare was given.
 * @property {Span[]} threads The life of each.
 * @property {RecordedTask[]} tasks
 *
 * @typedef {"coming" | "waiting" | "held" | "queued" | "running" | "finished" | "rejected"} Place
 * @typedef {ReturnType<typeof momentOf>} Moment
 */

/**
 * The first tenth of a second at which everything has happened.
 * @param {Recording} recording
 */
function lengthOf({ threads, tasks }) {
  const last = Math.max(...threads.flat(), ...tasks.flatMap(({ offer }) => offer));
  return Math.ceil((last + 1) / 100) * 100;
}

/**
 * @param {Recording} recording
 * @param {number} now
 */
function momentOf({ queue, threads, tasks }, now) {
  /** @param {Span} span */
  const elapsed = ([from, to]) => Math.max(0, Math.min(now, to) - from);
  let queued = 0;

  /** @type {(task: RecordedTask) => Place} */
  const placeOf = ({ arrived, offer, answer, run }) => {
    if (run && run[0] < now) return run[1] < now ? "finished" : "running";
    if (now <= arrived) return "coming";
    if (now <= offer[1]) return answer === "blocked" && offer[0] < now ? "held" : "waiting";
    if (!run) return "rejected";
    // A start is recorded just after the task leaves the queue, so the queue can seem overfull.
    return ++queued <= queue ? "queued" : "waiting";
  };

  const places = tasks.map(placeOf);
  const blocked = tasks.filter(({ answer }) => answer === "blocked");
  return {
    places,
    threads: threads.map(([started, ended], index) => {
      const run = tasks.find(({ thread }, n) => thread === index && places[n] === "running")?.run;
      if (run) return { state: "busy", progress: elapsed(run) / (run[1] - run[0]) };
      return { state: now <= started ? "unstarted" : now <= ended ? "idle" : "ended", progress: 0 };
    }),
    blockedFor: blocked.reduce((sum, { offer }) => sum + elapsed(offer), 0),
    longestWait: Math.max(
      ...tasks.map(({ arrived, run }) => (run ? elapsed([arrived, run[0]]) : 0)),
    ),
  };
}
