// No game is lost.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { FILE, drag, press, set, visit, watcher } from "./support.js";

/** A released format: this file never changes. */
const SAVE_1 = readFileSync(new URL("../../hanoi/tests/data/save-1.txt", import.meta.url), "utf8");

async function openWith(page, stored) {
  await page.evaluate((stored) => Object.assign(localStorage, stored) && null, stored);
  await page.goto(FILE.href);
}

test("each puzzle keeps its game, with its history, and a list leads back to it", () =>
  visit("#v=1&disks=6", async (page, sees) => {
    await sees("shortest 63");
    await page.keyboard.type("121323u");
    await page.goto(`${FILE}#v=1&disks=3&rules=cyclic`);
    await sees("Only one peg to the right");
    await drag(page, 0, 1);
    await page.reload();
    await press(page, "6 disks 2 moves");
    await press(page, "Redo");
    await sees("Moves 3 · shortest 63");
    await press(page, "3 disks · One way round 1 move");
    await sees("Moves 1 ·");
  }));

test("games in the released formats open whole", () =>
  visit("", async (page, sees) => {
    await openWith(page, { "hanoi.game": SAVE_1 });
    await sees("Moves 1 · shortest 3");
    await set(page, "disks", "5");
    await drag(page, 0, 1);
    const shelved = await page.evaluate(() => localStorage["hanoi.shelf.1:2/3/classic/A/C"]);
    assert.equal(JSON.parse(shelved).save, SAVE_1);

    await page.evaluate(() => localStorage.clear());
    const settings = '{"coach":false,"names":{"3":"x,y,z"}}';
    await openWith(page, { "hanoi.shelf.1:2/3/classic/A/C": JSON.stringify({ at: 1, save: SAVE_1 }), "hanoi.settings.1": settings });
    await press(page, "2 disks 1 move");
    await press(page, "Redo");
    await sees("You had help.");
    await sees("Move every disk to z.");
    assert.equal(await page.isChecked("#coach"), false);
  }));

test("a game outlasts a move in an earlier release", () =>
  visit("#v=1&disks=6", async (page, sees) => {
    await drag(page, 0, 1);
    await openWith(page, { "hanoi.game": SAVE_1 });
    await press(page, "6 disks 1 move");
    await sees("Moves 1 · shortest 63");
  }));

test("a damaged game is told of, and set aside", () =>
  visit("", async (page, sees) => {
    await openWith(page, { "hanoi.game": SAVE_1.slice(0, -5), "hanoi.shelf.1:x": "[", "hanoi.settings.1": '{"names":{"3":"x"}}' });
    await sees("A stored game cannot be opened");
    await drag(page, 0, 1);
    await sees("Moved disk 1 from A to B.");
    assert.equal(await page.evaluate(() => localStorage["hanoi.game.unopened"]), SAVE_1.slice(0, -5));
  }));

test("only the game that was played longest ago gives way, past the stated number", () =>
  visit("", async (page, sees) => {
    await sees("shortest 15");
    await page.evaluate(async () => {
      for (let disks = 1; disks <= 51; disks++) {
        location.hash = `v=1&disks=${disks}`;
        await new Promise((opened) => addEventListener("hashchange", () => setTimeout(opened, 2), { once: true }));
        for (const key of "12") document.dispatchEvent(new KeyboardEvent("keydown", { key }));
      }
    });
    await page.reload();
    await sees("each of the last 50 puzzles");
    const games = await page.locator("#game-list button").allTextContents();
    assert.deepEqual([games.length, games[0], games.at(-1)], [49, "50 disks 1 move", "2 disks 1 move"]);
  }, { reducedMotion: "reduce" }));

test("a stale tab catches up, even if it was asleep", () =>
  visit("#v=1&disks=4", async (page, sees) => {
    const [awake, asleep] = [await page.context().newPage(), await page.context().newPage()];
    await asleep.addInitScript(() => addEventListener("storage", (event) => event.stopImmediatePropagation()));
    for (const tab of [awake, asleep]) await tab.goto(page.url()).then(() => watcher(tab)("shortest 15"));
    await page.keyboard.type("121323");
    await watcher(awake)("Moves 3");
    await asleep.waitForFunction(() => localStorage["hanoi.game"]?.includes("from B to C"));
    await watcher(asleep)("Moves 0");
    await asleep.keyboard.press("1");
    await watcher(asleep)("This game went on in another tab");
    await asleep.keyboard.type("12");
    await sees("Moves 4");
  }));

const REFUSALS = {
  forbidden: () => ["localStorage", "sessionStorage"].forEach((name) => Object.defineProperty(window, name, { get: () => JSON.parse("") })),
  full: () => (Storage.prototype.setItem = () => JSON.parse("")),
};
for (const [name, before] of Object.entries(REFUSALS)) {
  test(`storage that is ${name} is told of, and the games last as long as the page`, () =>
    visit("#v=1&disks=3", async (page, sees) => {
      await sees("shortest 7");
      await drag(page, 0, 2);
      await sees("This browser refuses to store your games");
      await set(page, "disks", "2");
      await drag(page, 0, 2);
      await page.goBack();
      await sees("Moves 1 · shortest 7");
      await press(page, "Check");
      await page.fill("#text", "A C");
      await sees("This browser refuses to store the text");
    }, { before }));
}
