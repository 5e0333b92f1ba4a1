// Walks the trees in levels.js. An order, such as "ABBA", is a path from a tree's root.
/* exported walk, everyOrder */
"use strict";

/**
 * @typedef {"ready" | "unstarted" | "blocked" | "asleep" | "woken" | "finished"} Status
 * @typedef {{failed: boolean, what: string}} Outcome
 * @typedef {{letter: string, name: string, code: string[]}} Thread
 * @typedef {{letter: string, said: string}} Step
 *
 * @typedef {object} State
 * @property {(number | null)[]} at For each thread, the line that it runs next.
 * @property {Status[]} is For each thread.
 * @property {string[]} values For each variable.
 * @property {string[]} holders For each lock, a thread's letter or "".
 * @property {Record<string, [number, string]>} steps By letter: the next state, and what happens.
 * @property {Outcome} [outcome] Once no thread can move.
 *
 * @typedef {object} Version
 * @property {Thread[]} threads
 * @property {string[]} variables
 * @property {string[]} locks
 * @property {State[]} states The last is the root.
 *
 * @typedef {"name" | "source" | "chapter" | "title" | "setup" | "goal" | "hint" | "lesson" | "remedy"} Words
 * @typedef {Record<Words, string> & {mistake: Version, fix: Version}} Level
 */

/**
 * @param {Version} version
 * @param {string} order
 * @returns {{state: State, before: State, steps: Step[]}} `before` is the state one step earlier.
 */
function walk(version, order) {
  let state = version.states[version.states.length - 1];
  let before = state;
  const steps = [];
  for (const letter of order) {
    const [next, said] = state.steps[letter];
    steps.push({ letter, said });
    before = state;
    state = version.states[next];
  }
  return { state, before, steps };
}

/**
 * Every complete order that begins with `start`.
 * @param {Version} version
 * @returns {string[]}
 */
function everyOrder(version, start = "") {
  const { state } = walk(version, start);
  if (state.outcome) return [start];
  return Object.keys(state.steps).flatMap((letter) => everyOrder(version, start + letter));
}
