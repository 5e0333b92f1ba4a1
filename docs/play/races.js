// The game: which level is open, the steps taken in it, and the orders that have been tried.
/* global LEVELS, announce, byId, make, onAddress, walk, everyOrder */
/* global buildThreads, drawBoard, describeBoard */
"use strict";

(() => {
  const view = byId("races");
  let level = LEVELS[0];
  let version = level.mistake;
  let order = "";
  /** @type {Map<Version, Set<string>>} */
  const triedOrders = new Map();

  /** @param {Version} of */
  const tried = (of) => [...(triedOrders.get(of) ?? [])].sort();
  /** @param {Version} of */
  const failures = (of) => tried(of).filter((each) => walk(of, each).state.outcome?.failed);
  /** @param {string[]} orders */
  const remember = (orders) => triedOrders.set(version, new Set([...tried(version), ...orders]));

  /** @param {string} words In which backquotes mark code. */
  const prose = (words) =>
    words.split("`").map((part, n) => (n % 2 === 0 ? part : make("code", {}, part)));

  /** @type {(address: string, words: string, attributes: Record<string, string>) => HTMLElement} */
  const link = (address, words, attributes) =>
    make("a", { href: `#${address}`, ...attributes }, words);

  function tally() {
    const [count, total] = [tried(version).length, everyOrder(version).length];
    const failed = failures(version).length;
    if (count === total) {
      return `All ${total} orders have been tried. ${failed || "None"} of them ${failed > 1 ? "fail" : "fails"}.`;
    }
    const found = count === 0 ? "" : `, and ${failed || "none"} failed`;
    return `You have tried ${count} of the ${total} possible orders${found}.`;
  }

  function drawResult() {
    const { outcome } = walk(version, order).state;
    const result = byId("result");
    if (!outcome && result.contains(document.activeElement)) {
      byId("threads").querySelector("button")?.focus();
    }
    result.hidden = !outcome;
    if (!outcome) return;

    const again = make("button", { type: "button" }, "Try another order");
    again.addEventListener("click", reset);
    const next = LEVELS[LEVELS.indexOf(level) + 1];
    let verdict = "Nothing went wrong";
    let explanation = "This order is safe, but there is one that is not.";
    let actions = [again];
    if (outcome.failed) {
      [verdict, explanation] = ["You broke it!", level.lesson];
      actions = [link(`${level.name}/fixed`, "Now try the fix", { class: "button primary" })];
    } else if (version === level.fix) {
      [verdict, explanation] = ["The fix holds", next ? "" : "That was the last level."];
      if (next) actions.push(link(next.name, "Next level", { class: "button primary" }));
    }
    result.classList.toggle("broken", outcome.failed);
    result.replaceChildren(
      make("h2", { id: "verdict" }, verdict),
      make(
        "p",
        {},
        make("strong", {}, `${outcome.what[0].toUpperCase()}${outcome.what.slice(1)}. `),
        ...prose(explanation),
      ),
      make("div", { class: "controls" }, ...actions),
    );
  }

  function drawOrders() {
    const failed = failures(version);
    const items = tried(version).map((each) => {
      const fails = failed.includes(each);
      const label = `Show ${[...each].join(" ")}, which ${fails ? "fails" : "is safe"}`;
      const attributes = { type: "button", class: fails ? "fails" : "safe", "aria-label": label };
      const button = make("button", attributes, each);
      button.addEventListener("click", () => moveTo(each, `The order ${[...each].join(" ")}`));
      return make("li", {}, button);
    });
    byId("orders").replaceChildren(...items);
    byId("tally").textContent = tally();
    // Until the player has broken the program, this button would give the answer away.
    byId("try-all").hidden = version === level.mistake && failed.length === 0;
  }

  function drawLevels() {
    const items = LEVELS.map((each, n) => {
      const broken = failures(each.mistake).length > 0;
      const item = link(each.name, String(n + 1), {
        class: broken ? "done" : "",
        title: each.title,
        "aria-label": `Level ${n + 1}: ${each.title}${broken ? " (done)" : ""}`,
        "aria-current": String(each === level),
      });
      return make("li", {}, item);
    });
    byId("levels").replaceChildren(...items);
  }

  function draw() {
    byId("undo").ariaDisabled = byId("reset").ariaDisabled = String(order === "");
    drawBoard(version, order);
    drawResult();
  }

  /**
   * @param {string} newOrder
   * @param {string} news What led there, for a screen reader.
   */
  function moveTo(newOrder, news) {
    order = newOrder;
    draw();
    const { state } = walk(version, order);
    if (!state.outcome) return announce(`${news}. ${describeBoard(version, state)}.`);
    remember([order]);
    drawOrders();
    drawLevels();
    byId("result").focus();
    announce(`${news}. ${byId("result").querySelector("p")?.textContent} ${tally()}`);
  }

  /** @param {string} letter */
  function step(letter) {
    const taken = walk(version, order).state.steps[letter];
    if (taken) moveTo(order + letter, `${letter} ${taken[1]}`);
    else announce(`${letter} cannot move.`);
  }

  function undo() {
    moveTo(order.slice(0, -1), order ? "Undone" : "There is nothing to undo");
  }

  function reset() {
    moveTo("", "Back at the start");
  }

  function tryEveryOrder() {
    remember(everyOrder(version));
    drawOrders();
    announce(tally());
  }

  /** @param {string} address Such as "lost_wakeup" or "lost_wakeup/fixed". */
  function open(address) {
    const [name, suffix] = address.split("/");
    const fixed = suffix === "fixed";
    const firstVisit = byId("level-title").textContent === "";
    level = LEVELS.find((each) => each.name === name) ?? LEVELS[0];
    version = fixed ? level.fix : level.mistake;
    order = "";

    const title = `${LEVELS.indexOf(level) + 1}. ${level.title}${fixed ? ", fixed" : ""}`;
    document.title = `${title} | workerpool`;
    byId("level-title").textContent = title;
    byId("setup").replaceChildren(...prose(fixed ? level.remedy : level.setup));
    byId("goal").replaceChildren(
      ...prose(fixed ? "Try to break it again, and see what stops you." : level.goal),
    );
    byId("hint").replaceChildren(...prose(level.hint));
    byId("hint-box").hidden = fixed;
    byId("hint-box").removeAttribute("open");
    byId("chapter").setAttribute("href", `../../${level.chapter}`);
    byId("source").setAttribute("href", `../../${level.source}`);
    byId("source").textContent = `${level.name}.cpp`;
    byId("versions").replaceChildren(
      link(level.name, "With the mistake", { "aria-current": String(!fixed) }),
      link(`${level.name}/fixed`, "With the fix", { "aria-current": String(fixed) }),
    );
    buildThreads(version, level.mistake, step);
    draw();
    drawOrders();
    drawLevels();
    if (!firstVisit) byId("level-title").focus();
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (view.hidden || event.ctrlKey || event.metaKey || event.altKey) return;
    const key = event.key.toUpperCase();
    if (key === "U") undo();
    else if (key === "R") reset();
    else if (version.threads.some(({ letter }) => letter === key)) step(key);
  }

  byId("undo").addEventListener("click", undo);
  byId("reset").addEventListener("click", reset);
  byId("try-all").addEventListener("click", tryEveryOrder);
  addEventListener("keydown", onKey);
  onAddress(view, open);
})();
