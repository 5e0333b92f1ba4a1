// Draws the threads, their shared state and their steps. It decides nothing.
/* global byId, make, walk */
/* exported buildThreads, drawBoard, describeBoard */
"use strict";

/** @type {Record<Status, string>} */
const STATUS_WORDS = {
  ready: "ready",
  unstarted: "not started",
  blocked: "waiting for a lock",
  asleep: "asleep",
  woken: "woken",
  finished: "finished",
};

/** @param {string} letter */
function badge(letter) {
  return make("span", { class: "badge", "data-thread": letter }, letter);
}

/** @param {string} line */
function coloured(line) {
  const parts = line.split(/(\/\/.*|\b(?:bool|char|const|if|int|return|void|while)\b)/);
  return parts.map((part, n) =>
    n % 2 === 0 ? part : make("span", { class: part.startsWith("//") ? "quiet" : "keyword" }, part),
  );
}

/**
 * Makes a card for each thread. The cards outlive the steps, so that a button keeps the focus.
 * @param {Version} version
 * @param {Version} original Lines that this does not have are marked as new.
 * @param {(letter: string) => void} step
 */
function buildThreads(version, original, step) {
  const cards = version.threads.map(({ letter, name, code }, thread) => {
    const lines = code.map((line, n) => {
      const item = make("li", {}, make("code", {}, ...coloured(line.trim())));
      item.style.setProperty("--indent", String(line.search(/\S/)));
      const pausesHere = version.states.some((s) => s.at[thread] === n && s.is[thread] === "ready");
      item.classList.toggle("stop", pausesHere);
      const isStatement = /^ +\w/.test(line);
      item.classList.toggle("new", isStatement && !original.threads[thread].code.includes(line));
      return item;
    });
    const button = make(
      "button",
      { type: "button", "aria-keyshortcuts": letter },
      `Step ${letter}`,
    );
    button.addEventListener("click", () => step(letter));
    return make(
      "section",
      { class: "thread", "data-thread": letter },
      make("h2", {}, badge(letter), ` ${name} `, make("span", { class: "status" })),
      make("ol", { class: "code" }, ...lines),
      button,
    );
  });
  byId("threads").replaceChildren(...cards);
}

/**
 * @param {Version} version
 * @param {string} order
 */
function drawBoard(version, order) {
  const { state, before, steps } = walk(version, order);
  version.threads.forEach(({ letter }, thread) => {
    const card = byId("threads").children[thread];
    card.setAttribute("data-status", state.is[thread]);
    card.querySelector(".status")?.replaceChildren(STATUS_WORDS[state.is[thread]]);
    card.querySelector("button")?.setAttribute("aria-disabled", String(!state.steps[letter]));
    card.querySelectorAll("li").forEach((line, n) => {
      line.ariaCurrent = n === state.at[thread] ? "step" : null;
    });
  });

  /** @type {(name: string, changed: boolean, ...value: (Node | string)[]) => HTMLElement} */
  const cell = (name, changed, ...value) =>
    make(
      "div",
      changed ? { class: "changed" } : {},
      make("dt", {}, name),
      make("dd", {}, ...value),
    );
  byId("shared").replaceChildren(
    ...version.variables.map((name, n) =>
      cell(name, state.values[n] !== before.values[n], state.values[n]),
    ),
    ...version.locks.map((name, n) => {
      const holder = state.holders[n];
      return cell(
        name,
        holder !== before.holders[n],
        ...(holder ? ["held by ", badge(holder)] : ["free"]),
      );
    }),
  );

  byId("no-steps").hidden = steps.length > 0;
  byId("steps").replaceChildren(
    ...steps.map(({ letter, said }) => make("li", {}, badge(letter), make("span", {}, said))),
  );
}

/**
 * The board in words, for a screen reader.
 * @param {Version} version
 * @param {State} state
 */
function describeBoard(version, state) {
  return [
    ...version.variables.map((name, n) => `${name} is ${state.values[n]}`),
    ...version.locks.map((name, n) =>
      state.holders[n] ? `${name} is held by ${state.holders[n]}` : `${name} is free`,
    ),
    ...version.threads.map(({ letter, code }, n) => {
      const line = state.at[n];
      const place = line === null ? "" : `, at ${code[line].trim()}`;
      return `${letter} is ${STATUS_WORDS[state.is[n]]}${place}`;
    }),
  ].join(". ");
}
