// Nothing is lost. The rules themselves are tested in `state/`.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { FILE, assertInView, drag, drop, press, returningUser, set, visit, watcher } from "./support.js";

/** What a release stored after two games, and what they must open as. This file never changes. */
const STORED_1 = JSON.parse(readFileSync(new URL("data/stored-1.json", import.meta.url), "utf8"));

const pegs = async (page) =>
  (await page.$$eval("#play-board .peg", (all) => all.map((peg) => peg.ariaLabel))).join(" | ");
const baseCase = (page) => page.getByLabel("The base case");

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

test("what a release stored opens whole, and again after the migration", async (context) => {
  const [open, { lastGame, otherGame, coach }] = [returningUser(context), STORED_1.expected];
  await open("", (page) =>
    page.evaluate((stored) => {
      localStorage.clear();
      Object.assign(localStorage, stored);
    }, STORED_1.localStorage),
  );
  const isShown = async (page, { score, board, canRedo }) => {
    await watcher(page)(score);
    assert.deepEqual(
      [await pegs(page), await page.isEnabled("#redo"), await page.isChecked("#coach")],
      [board, canRedo, coach],
    );
  };
  await open("", (page) => isShown(page, lastGame));
  await open("", async (page) => {
    await isShown(page, lastGame);
    await assertInView(page, "#latest-games");
    await press(page, otherGame.listedAs);
    await isShown(page, otherGame);
    await page.goto(FILE + STORED_1.shareFragment);
    await isShown(page, lastGame);
    await press(page, "Redo");
    assert.equal(await page.evaluate(() => localStorage["hanoi.game"]), undefined);
  });
});

test("the lesson is as it was left, until the next learner starts again", async (context) => {
  const open = returningUser(context);
  await open("#v=1&chapter=puzzle", (page) => page.keyboard.type("13"));
  await open("", async (page, sees) => {
    await sees("Solved in 1 move");
    await press(page, "3 Code");
    await press(page, "A");
    await press(page, "Continue →");
    await press(page, "4 Your turn");
    await baseCase(page).selectOption("a");
    await page.getByLabel("Line 2, call: using").selectOption("t");
  });
  const hasWork = async (page) =>
    assert.deepEqual(
      [await baseCase(page).inputValue(), await page.getByLabel("Line 2, call: using").inputValue()],
      ["a", "t"],
    );
  await open("", hasWork);
  await open("#v=1&chapter=4", hasWork);
  await open("#v=1&chapter=turn&program=d.c1spt.mst.c1pst", async (page, sees) => {
    await press(page, "3 Code");
    await sees("2 of 9");
    await page.reload();
    await press(page, "← Previous");
    await sees("Right.");
    await press(page, "4 Your turn");
    assert.equal(await baseCase(page).inputValue(), "d");
    await press(page, "Back to my earlier program");
    await hasWork(page);
    // A dialog that no test answers is dismissed.
    await press(page, "Start again");
    await hasWork(page);
    page.once("dialog", (dialog) => dialog.accept());
    await press(page, "Start again");
    await page.goBack();
    assert.equal(await baseCase(page).inputValue(), "_");
  });
  await open("#v=1&chapter=code", async (page, sees) => {
    await sees("Skip →");
    assert.equal(await page.textContent("#reply"), "");
  });
});

test("an older tab does not bring back what Start again has erased", () =>
  visit("#v=1&chapter=turn", async (page) => {
    await baseCase(page).selectOption("a");
    const next = await page.context().newPage();
    next.once("dialog", (dialog) => dialog.accept());
    await next.goto(FILE.href);
    await press(next, "Start again");
    await page.waitForFunction(() => localStorage["hanoi.lesson.1"].includes("round"));
    await page.reload();
    assert.equal(await baseCase(page).inputValue(), "_");
  }));

test("Check's text outlasts the browser and a dropped file, until it is cleared", async (context) => {
  const open = returningUser(context);
  await open("#v=1&view=check&disks=2", async (page) => {
    await page.check("[name=any]");
    await page.fill("#text", "A C\nA B\nC B");
  });
  await open("", async (page, sees) => {
    await sees("✓ Solved");
    await drop(page, { "one.txt": "A B", "two.txt": "A C" });
    await sees("This is one.txt. Not opened: two.txt.");
    await sees("✗ Unfinished");
  });
  await open("", async (page, sees) => {
    await sees("This is one.txt.");
    await page.locator("#text").pressSequentially(" ");
    await sees("This is one.txt, with your changes.");
    await page.fill("#text", "A C");
    assert.equal(await page.textContent("#origin"), "");
    await press(page, "Undo: bring my text back");
    await sees("✓ Solved");
    await press(page, "Clear");
    await press(page, "Undo: bring my text back");
    assert.equal(await page.inputValue("#text"), "A C\nA B\nC B");
    await press(page, "Clear");
  });
  await open("", async (page, sees) => {
    await sees("No list yet");
    assert.deepEqual([await page.isVisible("#undo-text"), await page.isChecked("[name=any]")], [false, false]);
  });
});

test("a link's names for the pegs rename no game", async (context) => {
  const open = returningUser(context);
  await open("#v=1&disks=3", async (page) => {
    await set(page, "names", "x,y,z");
    await page.keyboard.type("xz");
  });
  await open("#v=1&disks=3&names=p,q,r", async (page, sees) => {
    await page.keyboard.type("pq");
    await sees("Moved disk 2 from p to q.");
  });
  await open("#v=1&disks=5&names=l,m,n", (page) => page.keyboard.type("lm"));
  await open("", async (page, sees) => {
    await sees("Move every disk to n.");
    await press(page, "3 disks 2 moves");
    await sees("Move every disk to z.");
  });
});

test("a game is deleted only when the user says so", () =>
  visit(
    "",
    async (page, sees) => {
      await sees("shortest 15");
      await page.evaluate(async () => {
        for (let disks = 1; disks <= 53; disks++) {
          location.hash = `v=1&disks=${disks}`;
          await new Promise((opened) => addEventListener("hashchange", () => setTimeout(opened, 2), { once: true }));
          for (const key of "12") document.dispatchEvent(new KeyboardEvent("keydown", { key }));
        }
      });
      await page.reload();
      await press(page, "All 52…");
      await press(page, "Delete 1 disk");
      page.once("dialog", (dialog) => dialog.accept());
      await press(page, "Delete 2 disks");
      assert.equal(await page.locator("#game-list li").count(), 51);
      await press(page, "1 disk 1 move");
      await sees("Moves 1 · shortest 1");
    },
    { reducedMotion: "reduce" },
  ));

test("a stale tab catches up, even if it was asleep", () =>
  visit("#v=1&disks=4", async (page, sees) => {
    const [awake, asleep] = [await page.context().newPage(), await page.context().newPage()];
    await asleep.addInitScript(() => addEventListener("storage", (event) => event.stopImmediatePropagation()));
    for (const tab of [awake, asleep]) await tab.goto(page.url()).then(() => watcher(tab)("shortest 15"));
    await page.keyboard.type("121323");
    await watcher(awake)("Moves 3");
    await asleep.waitForFunction(() => localStorage["hanoi.shelf.1:4/3/classic/A/C"]?.includes("from B to C"));
    await watcher(asleep)("Moves 0");
    await asleep.keyboard.press("1");
    await watcher(asleep)("This game went on in another tab");
    await asleep.keyboard.type("12");
    await sees("Moves 4");
  }));

const REFUSALS = {
  forbidden: () =>
    ["localStorage", "sessionStorage"].forEach((name) =>
      Object.defineProperty(window, name, { get: () => JSON.parse("") }),
    ),
  full: () => (Storage.prototype.setItem = () => JSON.parse("")),
};
for (const [name, before] of Object.entries(REFUSALS)) {
  test(`storage that is ${name} is told of, and the games last as long as the page`, () =>
    visit(
      "#v=1&disks=3",
      async (page, sees) => {
        await sees("shortest 7");
        await drag(page, 0, 2);
        await sees("This browser refuses to store your work");
        await set(page, "disks", "2");
        await drag(page, 0, 2);
        await page.goBack();
        await sees("Moves 1 · shortest 7");
        await press(page, "Check");
        await page.fill("#text", "A C");
        await sees("This browser cannot keep this text");
      },
      { before },
    ));
}
