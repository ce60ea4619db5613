// The free view of Learn, and its player.

import assert from "node:assert/strict";
import { test } from "node:test";

import { press, visit } from "./support.js";

const FREE = "#v=1&view=learn&disks=";

test("a link opens at its step, and follows the next", () =>
  visit("#v=1&view=learn&disks=64&step=1000000000000000000", async (page, sees) => {
    await sees("Moved disk 19 from A to B.");
    await sees("hanoi(19, A, C, B)");
    await page.getByRole("button", { name: "Step over" }).click();
    await page.waitForURL(/step=1000000000000262143$/);
    await page.locator("#learn-player .slider").fill("1000");
    await page.waitForURL(/step=18446744073709551615$/);
  }));

test("a move is typed while it plays, in any spelling of the command's", () =>
  visit(`${FREE}64`, async (page, sees) => {
    await sees("The start.");
    await page.selectOption("#learn .speed", "Fast");
    await page.click("#learn .toggle");
    await sees("Moved disk");
    await page.click("#learn .step");
    await page.keyboard.type("12\n", { delay: 250 });
    await page.waitForURL(/step=12$/);
    for (const [typed, answer] of [
      ["10^18", "Moved disk 19"],
      ["twelve", "give a count such as"],
      ["2^64", "past the end"],
      ["1,024", "Moved disk 11"],
    ]) {
      await page.fill("#learn .step", typed);
      await page.keyboard.press("Enter");
      await sees(answer);
    }
  }));

test("the end says that it is solved, and the speed menu passes the arrows on", () =>
  visit(`${FREE}3&step=2`, async (page, sees) => {
    await sees("Moved disk 2 from A to B.");
    await page.focus("#learn .speed");
    await page.keyboard.press("ArrowRight");
    await sees("Moved disk 1 from C to B.");
    assert.equal(await page.inputValue("#learn .speed"), "800");
    await press(page, "End");
    await sees("Solved in 7 moves, the fewest possible.");
    await press(page, "Start");
    await sees("The start.");
  }));

test("new names for the pegs keep the move, and the line", () =>
  visit(`${FREE}3&step=4`, async (page, sees) => {
    await sees("Moved disk 3 from A to C.");
    await page.click("summary:visible");
    const rename = async (names) => {
      await page.fill("[name=names]", names);
      await page.keyboard.press("Tab");
    };
    await rename("x,y,z");
    await sees("Moved disk 3 from x to z.");
    await page.selectOption("#learn .stride", "By line");
    await press(page, "Next");
    await page.waitForURL(/line=35$/);
    await rename("<i>,m,r");
    await sees("Step 3 has to move disks 1 and 2 from m to r");
    assert.equal(await page.locator("#learn i:visible").count(), 0);
  }));

test("a search shows its own puzzle, why it has no recursion, and its goal", () =>
  visit(`${FREE}3&step=4`, async (page, sees) => {
    await sees("Moved disk 3");
    await page.evaluate(
      () =>
        (location.hash = "#v=1&view=learn&disks=17&pegs=4&rules=cyclic&from=ABCDDCBAABCDDCBAD&to=DABCCBADDABCCBADA"),
    );
    await sees("Searching for a solution…");
    await sees("it knows one spare peg");
    assert.match(await page.getAttribute("#learn-player .board", "aria-label"), /^A: disks 17, 10, 9, 2;/);
    assert.match(await page.getAttribute("#learn-goal", "aria-label"), /^A: disks 16, 11, 8, 3, 1;/);
    assert.equal(await page.locator("#learn .card:visible").count(), 2);
  }));

test("the tree shows the running call, and no label is cut or overlaps", async () => {
  for (const [puzzle, running] of [
    ["5&step=7", "n=1"],
    ["64&step=1000000000000000000", "n=19"],
    ["9&step=3&names=leftmost,the+middle+one,rightmost", "n=1"],
  ]) {
    await visit(FREE + puzzle, async (page) => {
      assert.equal(await page.textContent("#tree .running > .call b"), running);
      const boxes = await page.$$eval("#tree .call, #tree-card h2", (calls) =>
        calls.map((call) => ({ ...call.getBoundingClientRect().toJSON(), isCut: call.scrollWidth > call.clientWidth })),
      );
      const overlaps = (one, other) =>
        one !== other &&
        one.left < other.right &&
        other.left < one.right &&
        one.top < other.bottom &&
        other.top < one.bottom;
      assert.deepEqual(
        boxes.filter((one) => one.isCut || boxes.some((other) => overlaps(one, other))),
        [],
      );
    });
  }
});
