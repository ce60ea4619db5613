// Play, Check, and the page as a whole.

import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { test } from "node:test";

import { FILE, drag, visit } from "./support.js";

test("the file is under 1 MB", () => assert.ok(statSync(FILE).size < 1e6));

test("a game is won by dragging, after an illegal move", () =>
  visit("#v=1&disks=2", async (page, sees) => {
    await sees("shortest 3");
    await drag(page, 0, 1);
    await sees("Good move: 2 moves to go.");
    await drag(page, 0, 1);
    await sees("Illegal: disk 2 cannot go on the smaller disk 1.");
    await drag(page, 0, 2);
    await drag(page, 1, 2);
    await sees("Solved in 3 moves, the fewest possible. You had no help.");
    await page.click("#more");
    await sees("shortest 7");
  }));

test("a game is won by keyboard", () =>
  visit("#v=1&disks=2", async (page, sees) => {
    await sees("shortest 3");
    for (const key of ["1", "2", "a", "c", "ArrowRight", "ArrowRight", "Enter", "ArrowRight", "Space"]) await page.keyboard.press(key);
    await sees("Solved in 3 moves");
  }));

test("taps, a hint and the history survive a reload", () =>
  visit("", async (page, sees) => {
    await sees("shortest 15");
    for (const peg of [0, 2]) await page.locator("#play-board .peg").nth(peg).tap({ position: { x: 9, y: 40 } });
    await sees("That move was wasted");
    await page.click("#hint");
    await sees("Hint: moved disk 1 from C to B.");
    await page.click("#undo");
    await page.reload();
    await sees("Moves 1");
    await page.click("#redo");
    await page.getByRole("button", { name: "Peg B: disks 1" }).waitFor();
  }, { hasTouch: true }));

test("a damaged link gets a message and a game", () =>
  visit("#v=1&disks=3&from=%3Cb%3E", async (page, sees) => {
    await sees("This link is damaged: '<b>' is not a position");
    await sees("shortest 15");
  }));

test("a wrong answer is shown at its line, and stays text", () =>
  visit("#v=1&view=check&disks=2&names=%3Ci%3El,m,r", async (page, sees) => {
    await page.fill("#text", "1 -> 2\n1 -> 2 <img src=x onerror=alert(1)>");
    await sees("Move 2, on line 2, is illegal");
    await sees("Line 2: 1 -> 2 <img src=x");
    await sees("Moved disk 1 from <i>l to m.");
    assert.equal(await page.locator("img, i").count(), 0);
    await page.fill("#text", "1 -> 3\nNot 1 -> 3.\n1 -> 2\n3 -> 2");
    await sees("set Goal to B, under More");
    await sees("Line 2 was set aside");
    await page.setInputFiles("#file", { name: "a.txt", mimeType: "text/plain", buffer: Buffer.from("\ufeff1 2\r\n1 3\r\n2 3", "utf16le") });
    await sees("Solved in 3 moves");
  }));

test("a long search leaves the page alive", () =>
  visit("#v=1&disks=17&pegs=4&rules=cyclic&from=ABCDDCBAABCDDCBAD&to=DABCCBADDABCCBADA", async (page, sees) => {
    await sees("searching…");
    for (const key of "da") await page.keyboard.press(key);
    await sees("Moves 1 · searching…");
    await page.fill("[name=disks]", "1");
    await page.keyboard.press("Tab");
    await sees("shortest 3");
  }));
