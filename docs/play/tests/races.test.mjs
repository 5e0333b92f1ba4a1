import assert from "node:assert/strict";

import { LEVELS, everyOrder, failingOrders, safeOrders } from "./levels.mjs";
import { PAGE, control, heading, overflowing, pageTest, tabTo, words } from "./page.mjs";

const PLAYERS = {
  mouse: {
    use: (page, name) => control(page, name).click(),
    async step(page, order) {
      for (const letter of order) await this.use(page, `Step ${letter}`);
    },
    undo: (page) => control(page, "Undo").click(),
    reset: (page) => control(page, "Reset").click(),
  },
  keyboard: {
    async use(page, name) {
      await tabTo(page, control(page, name));
      await page.keyboard.press("Enter");
    },
    step: (page, order) => page.keyboard.type(order.toLowerCase()),
    undo: (page) => page.keyboard.press("u"),
    reset: (page) => page.keyboard.press("R"),
  },
};

for (const [device, player] of Object.entries(PLAYERS)) {
  pageTest(`Every level is lost, won and fixed, by ${device} alone`, "", async (page) => {
    for (const [n, level] of LEVELS.entries()) {
      await heading(page, `${n + 1}. ${level.title}`);
      const start = await words(page, ".board");
      await player.step(page, safeOrders(level.mistake)[0]);
      await heading(page, "Nothing went wrong");
      await player.reset(page);
      assert.deepEqual(await words(page, ".board"), start);

      const [winning] = failingOrders(level.mistake);
      await player.step(page, winning.slice(0, -1));
      const oneStepShort = await words(page, ".board, #steps");
      await player.step(page, winning.slice(-1));
      await player.undo(page);
      assert.deepEqual(await words(page, ".board, #steps"), oneStepShort);
      assert.ok(await page.locator("#result").isHidden());
      await player.step(page, winning.slice(-1));
      await heading(page, "You broke it!");
      assert.equal(await page.locator("#levels .done").count(), n + 1);

      await player.use(page, "Now try the fix");
      await heading(page, `${n + 1}. ${level.title}, fixed`);
      const orders = everyOrder(level.fix);
      await player.step(page, orders[0]);
      await heading(page, "The fix holds");
      assert.deepEqual(await words(page, "#tally"), [
        `You have tried 1 of the ${orders.length} possible orders, and none failed.`,
      ]);
      await player.use(page, "Try every order for me");
      assert.equal(await page.locator("#orders .safe").count(), orders.length);
      assert.match((await words(page, "#tally"))[0], /None of them fails/);
      if (n + 1 < LEVELS.length) await player.use(page, "Next level");
    }
  });
}

pageTest("The board shows lines, values, the lock and the sleeper", "lost_wakeup", async (page) => {
  const board = () => words(page, "#shared div, .status, .code [aria-current]");
  await page.keyboard.type("ab");
  assert.deepEqual(await board(), [
    ...["closed true", "mutex held by A"],
    ...["ready", "changed.wait(lock);", "ready", "changed.notify_one();"],
  ]);
  await page.keyboard.type("ba");
  assert.deepEqual(await board(), [
    ...["closed true", "mutex free"],
    ...["asleep", "changed.wait(lock);", "finished"],
  ]);
});

pageTest("Each step is announced, and so is a refusal", "lost_update/fixed", async (page) => {
  const announced = () => page.getByRole("status").textContent();
  await tabTo(page, control(page, "Step B"));
  await page.keyboard.press("a");
  await page.keyboard.press("Space");
  assert.match(await announced(), /^B waits for the mutex.*held by A.*B is waiting for a lock/);
  await page.keyboard.press("Enter");
  assert.equal(await announced(), "B cannot move.");
  assert.equal(await page.locator("#steps li").count(), 2);
});

pageTest("Keys with Control belong to the browser", "", async (page) => {
  await page.keyboard.press("Control+a");
  assert.equal(await page.locator("#steps li").count(), 0);
});

pageTest("A tried order can be shown again", "", async (page) => {
  await page.keyboard.type("ababr");
  assert.deepEqual(await words(page, ":focus"), ["Step A"], "the focus outlives the result");
  await control(page, "Show A B A B, which fails").click();
  assert.deepEqual(await words(page, "#steps li"), [
    "A reads 0",
    "B reads 0",
    "A writes 1",
    "B writes 1",
  ]);
});

pageTest("An address opens its level, in any case, and Back works", "Lost_Wakeup", async (page) => {
  await heading(page, "3. The lost wake-up");
  const chapter = await control(page, "the chapter").evaluate((link) => link.href);
  assert.equal(chapter, new URL("../../stage1_basic/README.md", PAGE).href);
  await page.goto(`${PAGE}#no_such_level`);
  await heading(page, "1. The lost update");
  await page.goBack();
  await heading(page, "3. The lost wake-up");
});

pageTest("Markup in the data stays text", "lost_wakeup", async (page) => {
  const markup = "<b>bold</b>";
  await page.evaluate(`LEVELS[0].setup = LEVELS[0].mistake.threads[0].code[1] = "${markup}"`);
  await page.goto(`${PAGE}#lost_update`);
  await heading(page, "1. The lost update");
  assert.equal(await page.getByText(markup).count(), 2);
});

for (const width of [360, 800, 1280, 1920]) {
  const check = async (page) => {
    for (const [n, { name, title, mistake }] of LEVELS.entries()) {
      await page.goto(`${PAGE}#${name}`);
      await heading(page, `${n + 1}. ${title}`);
      await page.keyboard.type(failingOrders(mistake)[0]);
      assert.deepEqual(await overflowing(page, "#races"), [], name);
    }
  };
  pageTest(`Nothing overflows at ${width} px`, "", check, { viewport: { width, height: 800 } });
}
