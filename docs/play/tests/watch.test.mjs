import assert from "node:assert/strict";

import { control, heading, overflowing, pageTest, tabTo, words } from "./page.mjs";
import { load } from "./scripts.mjs";

const { RECORDINGS } = load(["recordings.js"], "RECORDINGS");
const STILL = { reducedMotion: "reduce" };

const radio = (page, name, value) => page.locator(`[name="${name}"][value="${value}"]`);
const time = async (page) => Number(await page.getByRole("slider").inputValue());
const scrubTo = (page, milliseconds) => page.getByRole("slider").fill(String(milliseconds));
const tasksAt = async (page, station) => (await words(page, `#at-${station} .task`)).map(Number);

async function choose(page, recording) {
  for (const name of ["strategy", "workers", "rate"]) {
    await radio(page, name, recording[name]).check();
  }
}

/** From here on, the page's time moves only when the test moves it. */
async function stopTheClock(page) {
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(3_600_000);
}

pageTest("Every choice plays to its end, and shows its command", "watch", async (page) => {
  await stopTheClock(page);
  for (const recording of RECORDINGS) {
    await choose(page, recording);
    await control(page, "Pause").waitFor();
    await page.clock.fastForward(60_000);
    await control(page, "Play").waitFor();
    const numbers = (ran) => recording.tasks.flatMap(({ run }, n) => (!!run === ran ? n + 1 : []));
    assert.deepEqual(await tasksAt(page, "finished"), numbers(true));
    assert.deepEqual(await tasksAt(page, "rejected"), numbers(false));
    const [lesson, counters, command] = await words(page, "#lesson, #counters, #command");
    assert.ok(command.includes(recording.options));
    assert.ok(counters.includes(`Threads started ${recording.threads.length} `));
    assert.equal(/producer is blocked/.test(lesson), !counters.includes("blocked 0.0 s"));
  }
});

pageTest("Back-pressure shows a full queue and a blocked producer", "watch", async (page) => {
  const flags = () => words(page, ".station h2 span:visible");
  assert.deepEqual(await flags(), []);
  await scrubTo(page, 3100);
  assert.deepEqual(await flags(), ["blocked", "full"]);
  assert.deepEqual(await words(page, '[data-place="held"]'), ["12"]);
  assert.deepEqual(await tasksAt(page, "queue"), [9, 10, 11]);
  assert.deepEqual(new Set(await tasksAt(page, "threads")), new Set([5, 6, 7, 8]));
  assert.match(await page.getByRole("status").textContent(), /^At 3.1 s. Running: 4. Finished: 4/);
});

const PLAYERS = {
  mouse: {
    use: (page, name) => control(page, name).click(),
    scrub: (page) => page.getByRole("slider").click(),
    chooseShedding: (page) => page.getByLabel("Shedding").click(),
  },
  keyboard: {
    async press(page, target, key) {
      await tabTo(page, target);
      await page.keyboard.press(key);
    },
    use(page, name) {
      return this.press(page, control(page, name), "Enter");
    },
    scrub(page) {
      return this.press(page, page.getByRole("slider"), "PageUp");
    },
    chooseShedding(page) {
      return this.press(page, page.getByLabel("Back-pressure"), "ArrowRight");
    },
  },
};

for (const [device, player] of Object.entries(PLAYERS)) {
  pageTest(`Every control of the player works by ${device} alone`, "", async (page) => {
    const timeAfterASecond = () => page.clock.fastForward(1000).then(() => time(page));
    await stopTheClock(page);
    await player.use(page, "Watch a pool");
    await heading(page, "Watch a pool");
    assert.equal(await timeAfterASecond(), 0);
    await player.use(page, "Play");
    assert.equal(await timeAfterASecond(), 1000);
    await player.use(page, "Pause");
    assert.equal(await timeAfterASecond(), 1000);
    await player.use(page, "Play");
    assert.equal(await timeAfterASecond(), 2000);
    await player.scrub(page);
    const scrubbed = await time(page);
    assert.ok(scrubbed > 2000);
    assert.equal(await timeAfterASecond(), scrubbed);
    await player.use(page, "Restart");
    assert.equal(await timeAfterASecond(), 1000);
    await player.chooseShedding(page);
    assert.match((await words(page, "#command"))[0], /--on-full reject/);
    assert.equal(await timeAfterASecond(), 1000);
    await player.use(page, "Play the scheduler");
    await heading(page, "1. The lost update");
    await page.keyboard.press("p");
    await page.clock.fastForward(1000);
    assert.equal(await page.locator("#clock").textContent(), "1.0 s", "a hidden view stands still");
  });
}

pageTest("P plays and pauses, and R restarts", "watch", async (page) => {
  await stopTheClock(page);
  await scrubTo(page, 2000);
  await page.keyboard.press("p");
  await page.clock.fastForward(500);
  await page.keyboard.press("P");
  await page.clock.fastForward(500);
  assert.equal(await time(page), 2500);
  await page.keyboard.press("r");
  assert.equal(await time(page), 0);
});

const glidesOnScrubbing = (page) =>
  page.getByRole("slider").evaluate((slider) => {
    slider.value = "3000";
    slider.dispatchEvent(new Event("input"));
    return slider.ownerDocument.getAnimations().length > 0;
  });

pageTest("Tasks glide from place to place", "watch", async (page) => {
  assert.ok(await glidesOnScrubbing(page));
});

const checkStillness = async (page) => {
  assert.ok(!(await glidesOnScrubbing(page)));
  await page.getByLabel("Shedding").check();
  assert.deepEqual(await words(page, "#play-label"), ["Play"]);
};
pageTest("With reduced motion, nothing glides or starts by itself", "watch", checkStillness, STILL);

for (const width of [360, 800, 960, 1920]) {
  const check = async (page) => {
    for (const strategy of new Set(RECORDINGS.map((each) => each.strategy))) {
      await radio(page, "strategy", strategy).check();
      await scrubTo(page, 3100);
      assert.deepEqual(await overflowing(page, "#watch"), [], strategy);
    }
  };
  const options = { ...STILL, viewport: { width, height: 800 } };
  pageTest(`The player does not overflow at ${width} px`, "watch", check, options);
}
