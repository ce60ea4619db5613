// The Check view.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";

import { PHONE, assertInView, drop, press, visit } from "./support.js";

const CHECK = "#v=1&view=check&disks=";
const tower = (n, a = "A", c = "C", b = "B") =>
  n ? [...tower(n - 1, a, b, c), `Move disk ${n} from ${a} to ${c}`, ...tower(n - 1, b, c, a)] : [];
const board = (page) => page.getAttribute("#check .board", "aria-label");
const marks = (page, role) => page.locator(`#marked .${role}`).allTextContents();
const upload = (page, name, buffer) => page.setInputFiles("#file", { name, mimeType: "text/plain", buffer });

test("the text is marked, and stays text", () =>
  visit(`${CHECK}2&names=%3Ci%3El,m,r`, async (page, sees) => {
    await page.fill("#text", "Not 1 -> 3.\n\n  1 -> 2\n\n1 -> 2 # <img src=gone onerror=alert()>");
    await sees("Move 2 is illegal: disk 2 cannot go on the smaller disk 1.");
    assert.deepEqual(await marks(page, "number"), ["1", "2", "3", "4", "5"]);
    assert.equal((await marks(page, "parts"))[2], "  1 -> 2");
    assert.deepEqual(await marks(page, "set_aside"), ["Not 1 -> 3."]);
    assert.match((await marks(page, "parts"))[4], /<img src=gone/);
    await page.locator("#marked .move").first().click();
    await sees("Moved disk 1 from <i>l to m.");
    assert.equal(await page.locator("img, i, #check .disk.refused").count(), 0);
    await page.click("#marked .fault");
    await page.locator("#check .disk.refused.lifted", { hasText: "2" }).waitFor();
  }));

test("the board and the advice name the pegs as the list does", () =>
  visit(`${CHECK}2`, async (page, sees) => {
    await page.fill("#text", "P -> R\nP -> Q\nR -> Q");
    await sees("Not solved");
    await page.locator("#check .board .label", { hasText: "P" }).waitFor();
    assert.deepEqual(
      (await page.locator("#check .board .label").allTextContents()).map((label) => label.trim()),
      ["P", "Q", "R"],
    );
    await press(page, "Q is the goal");
    await sees("✓ Solved, and shortest");
  }));

test("a bad move far down a long text is in view, and any move can be reached", () =>
  visit(`${CHECK}12`, async (page, sees) => {
    const moves = tower(12);
    moves[3000] = "Move disk 12 from B to A";
    await upload(page, "long.txt", Buffer.from(moves.join("\n")));
    await sees("Move 3001 is illegal");
    const [fault, text] = [
      await page.locator("#marked .fault").boundingBox(),
      await page.locator("#marked").boundingBox(),
    ];
    assert.ok(fault.y > text.y && fault.y + fault.height < text.y + text.height);
    await assertInView(page, "#marked .fault");
    await press(page, "Show what comes before");
    await page
      .locator("#marked .line", { hasText: /^2048Move/ })
      .locator(".move")
      .click();
    await sees("Moved disk 12 from A to C.");
    await press(page, "Start");
    await press(page, "Next");
    await page
      .locator("#marked .line", { hasText: /^1Move/ })
      .locator("[aria-current]")
      .waitFor();
  }));

test("of several lists one counts, and another can be picked", () =>
  visit(`${CHECK}2`, async (page, sees) => {
    await page.fill(
      "#text",
      "<think>\nA -> B\nA -> C\nB -> C\n</think>\nmoves = [[1, 0, 2], [2, 0, 1]]\n<answer>A -> C, A -> C</answer>",
    );
    await sees("Of 3 lists, list 3 counts.");
    await sees("✗ Illegal move");
    await page.getByLabel("List 1, from line 2").check();
    await sees("List 1: ✓ Solved, and shortest");
    assert.deepEqual(await marks(page, "move"), ["A -> B", "A -> C", "B -> C"]);
    await page.locator("#marked .set_aside", { hasText: "[1, 0, 2]" }).click();
    await sees("List 2: ✗ Unfinished");
    await sees("Moved disk 1 from 0 to 2.");
    assert.equal(await board(page), "0: disks 2; 1: empty; 2: disks 1");
    await page.getByLabel("(counts)").check();
    await page.getByRole("heading", { name: "✗ Illegal move", exact: true }).waitFor();
  }));

test("the fault is the verdict's own, in moves or in boards", () =>
  visit(`${CHECK}2`, async (page, sees) => {
    await page.fill("#text", "1. A -> B\n2. A -> C or B\n3. B -> C\n<answer>\nA -> B\nA -> B\n</answer>");
    await sees("Move 2 is illegal");
    assert.deepEqual(await marks(page, "fault"), ["A -> B"]);
    await page.getByLabel("List 1").check();
    await sees("List 1: ? Unreadable");
    assert.deepEqual(await marks(page, "fault"), ["2. A -> C or B"]);
    await page.fill("#text", "[[2,1],[],[]]\n[[2],[1],[]]\n[[],[1,2],[]]");
    await sees("Move 2 is illegal");
    assert.deepEqual(await marks(page, "fault"), ["[[],[1,2],[]]"]);
    await page.locator("#marked .move").nth(1).click();
    await sees("Moved disk 1 from A to B.");
    await page.fill("#text", "<think>\nA -> B\nA -> C\nB -> C");
    await sees("The thinking is never closed");
  }));

test("a recursion's bug is named, and each piece of advice is a control", () =>
  visit(`${CHECK}4`, async (page, sees) => {
    await page.fill("#text", tower(3).join("\n"));
    await press(page, "Use 3 disks");
    await sees("✓ Solved, and shortest");
    await page.fill("#text", tower(3, "A", "B", "C").join("\n"));
    await press(page, "B is the goal");
    await sees("✓ Solved, and shortest");
    await page.goBack();
    await page.fill(
      "#text",
      tower(3)
        .map((move) => move.replace(/(\w) to (\w)$/, "$2 to $1"))
        .join("\n"),
    );
    await sees("If a recursion made these moves");
    await page.fill("#text", "C gets it: A");
    await press(page, "Give a template");
    await page.keyboard.type("{to}");
    await sees("Not checked");
    await page.keyboard.type(" gets it: {from}");
    await sees("after 1 legal move");
    await page.reload();
    await sees("after 1 legal move");
  }));

test("a click on the fault puts the caret there, in view", () =>
  visit(`${CHECK}6`, async (page, sees) => {
    const caret = () => page.$eval("#text:focus", (box) => box.value.slice(box.selectionStart));
    const moves = tower(6).toSpliced(30, 1);
    await page.fill("#text", `🙂 Here:\n\n${moves.join("\n")}`);
    await page.click("#marked .fault");
    assert.equal(await caret(), moves.slice(30).join("\n"));
    const [top, height] = await page.$eval("#text", (box) => [
      box.scrollTop,
      parseFloat(getComputedStyle(box).lineHeight),
    ]);
    assert.ok(top <= 32.5 * height && top >= 28.5 * height, `${top / height} lines are scrolled away`);
    await page.fill("#text", "A -> B, A -> C, A -> B, B -> C");
    await sees("Move 3 is illegal");
    await press(page, "Edit line 1");
    assert.equal(await caret(), "A -> B, B -> C");
  }));

test("a failed list for another tower offers that tower", () =>
  visit(`${CHECK}4`, async (page, sees) => {
    const bare = tower(10).map((move) => move.slice(-6));
    const cases = [
      [tower(10).toSpliced(300, 1), "Move 301 is"],
      [bare.toSpliced(5, 1), "Move 7 is"],
      [bare.slice(0, 700), "after 700 legal moves"],
    ];
    for (const [moves, fault] of cases) {
      await page.fill("#text", moves.join("\n"));
      await press(page, "Use 10 disks");
      await sees(fault);
      assert.equal(await page.getByRole("button", { name: /^Use/ }).count(), 0);
      await page.goBack();
    }
  }));

test("names that change a verdict are told of", () =>
  visit(`${CHECK}2&names=A,C,B`, async (page, sees) => {
    await page.fill("#text", tower(2).join("\n"));
    await sees("The pegs are named A, C, B here. Without those names, the list solves the puzzle.");
    await press(page, "Check without the names");
    await sees("✓ Solved, and shortest");
  }));

test("a verdict is taken down at once, and an empty box is no fault", () =>
  visit(`${CHECK}1`, async (page, sees) => {
    await page.fill("#text", "A C");
    await sees("Moved disk 1 from A to C. Solved.");
    const shown = await page.$eval("#text", (box) => {
      box.value = "A B";
      box.dispatchEvent(new Event("input"));
      return document.querySelector("#check").innerText;
    });
    assert.doesNotMatch(shown, /Solved/);
    for (const [name, bytes, cause] of [
      ["a.png", Buffer.alloc(9), "a.png is not text"],
      ["b.txt", Buffer.alloc(5e6 + 1, "A"), "over 5 MB"],
    ]) {
      await upload(page, "right.txt", Buffer.from("\ufeff1 3\r\n", "utf16le"));
      await sees("✓ Solved");
      await upload(page, name, bytes);
      await sees(cause);
      assert.doesNotMatch(await page.innerText("#check"), /Solved/);
    }
    await page.fill("#text", " \n");
    await sees("No list yet");
    assert.equal(await page.getAttribute("#verdict", "class"), "");
  }));

test("a stored text of version 1 opens with its settings", () =>
  visit(
    `${CHECK}5`,
    async (page, sees) => {
      await sees("✓ Solved, and shortest");
      await sees("The puzzle is taken from the text: 1 disk · from A to B.");
    },
    {
      before: () =>
        (sessionStorage["hanoi.check.1"] =
          '{"infer":"on","any":"on","template":"{to} gets {from}","after":"So:","text":"C gets B\\nSo: B gets A"}'),
    },
  ));

test("a file can be opened again once it is mended", (context) =>
  visit(`${CHECK}1`, async (page, sees) => {
    const folder = mkdtempSync(join(tmpdir(), "hanoi-"));
    context.after(() => rmSync(folder, { recursive: true }));
    for (const [moves, verdict] of [
      ["A B", "✗ Unfinished"],
      ["A C", "✓ Solved"],
    ]) {
      writeFileSync(join(folder, "moves.txt"), moves);
      await page.setInputFiles("#file", join(folder, "moves.txt"));
      await sees(verdict);
      assert.equal(await page.inputValue("#file"), "");
    }
  }));

test("a file that is dropped anywhere is checked, and a save brings its puzzle", () =>
  visit("#v=1&disks=5", async (page, sees) => {
    await sees("shortest 31");
    const leavesThePage = await drop(page, {
      "game.txt": readFileSync(new URL("../../hanoi/tests/data/save-1.txt", import.meta.url), "utf8"),
    });
    assert.equal(leavesThePage, false);
    await sees("the list ends 2 moves from the goal");
    await sees("The puzzle is taken from the text: 2 disks.");
  }));

test("on a phone the verdict is on the screen", () =>
  visit(
    `${CHECK}3`,
    async (page, sees) => {
      await page.fill("#text", tower(3).join("\n"));
      await sees("✓ Solved");
      for (const part of ["#text", "#verdict", "#message"]) await assertInView(page, part);
    },
    PHONE,
  ));
