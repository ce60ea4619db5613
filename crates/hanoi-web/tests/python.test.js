// A learner's own Python. With SCREENSHOTS=folder each tutorial is also saved, and with PROGRAMS=folder the files in it
// are compared with `hanoi mark` too.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { test } from "node:test";

import { FILE, PHONE, assertInView, press, returningUser, visit } from "./support.js";

const sample = (name) => readFileSync(new URL(`../../hanoi-cli/tests/cli/${name}`, import.meta.url), "utf8");
const [FIXED, READS] = ["fixed", "reads"].map((name) => sample(`tutorials/${name}.py`));
const EDITOR = "#v=1&chapter=turn&page=python";
const linkTo = (python) => `#${new URLSearchParams({ v: 1, chapter: "turn", python })}`;
const texts = (page, selector) => page.locator(selector).allInnerTexts();
const program = async (page) => (await page.locator(".cm-line").allTextContents()).join("\n");

async function paste(page, text) {
  await page.click(".cm-content");
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(text);
}

async function run(page) {
  await press(page, "Run");
  await page.waitForSelector("#python-marks .verdict:not(.quiet)");
}

async function answer(page, text) {
  await page.waitForSelector("#answer:focus");
  await page.keyboard.type(text);
  await page.keyboard.press("Enter");
}

const without = (text, part) => text.replace(part, "");
/** Each has its program, what is said of it, the line at fault, and what is said at the end of its run. */
const TUTORIALS = {
  fixed: [FIXED, "It solves every tower", undefined, "Solved in 7 moves"],
  "fixed-slip": [
    FIXED.replace("origin, helper, goal", "origin, goal, helper"),
    "The call move_tower(2, A, C, B) broke its promise",
    5,
    "but disk 2 cannot go on the smaller disk 1",
  ],
  "fixed-endless": [without(FIXED, /if n == 0:\s+return\s+/), "never ends", undefined, "no base case stops them"],
  "fixed-syntax": [FIXED.replace('"A"', "“A”"), "This line has curly quotes", 11],
  reads: [READS, "It solves every tower", undefined, "Solved in 15 moves"],
  "reads-slip": [
    READS.replace("towers(via, start", "towers(start, via"),
    "it asks towers(A, B, C, 1) to move disk 1 from A to C, while disk 1 is on B",
    7,
    "This line prints",
  ],
  "reads-endless": [READS.replace("count - 1", "count"), "never ends", 5, "never get down to the base case"],
  "reads-syntax": [READS.replace(/^ +/gm, ""), "No line is indented", 2],
};

for (const [name, [source, said, line, ending]] of Object.entries(TUTORIALS)) {
  for (const [screen, options] of Object.entries({ room: {}, hand: PHONE })) {
    test(`the tutorial ${name} runs unchanged in a ${screen}`, () =>
      visit(
        EDITOR,
        async (page, sees) => {
          await paste(page, source);
          await run(page);
          if (name.startsWith("reads") && ending) await answer(page, "4");
          await sees(said);
          if (line) await page.waitForSelector("#python .fault");
          const faults = await texts(page, "#python .fault");
          assert.deepEqual(faults, line ? [source.split("\n")[line - 1].trim()] : []);
          if (ending) {
            await page.waitForSelector("#stack code");
            await press(page, "Start");
            await sees("The program is about to start.");
            await page.click("#learn-player .end");
            await sees(ending);
          }
          assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
          if (process.env.SCREENSHOTS)
            await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}-${screen}.png`), fullPage: true });
        },
        { reducedMotion: "reduce", ...options },
      ));
  }
}

test("a run has its line, stack, tree and output, by line and by move, and at another size", () =>
  visit(linkTo(FIXED), async (page, sees) => {
    await run(page);
    await press(page, "Pause");
    await page.selectOption("#learn-player .stride", "move");
    await page.click("#learn-player .end");
    await press(page, "Start");
    for (let move = 0; move < 3; move += 1) await press(page, "Next");
    await sees("Moved disk 1 from C to B.");
    assert.deepEqual(await page.locator("#stack li").allTextContents(), [
      "move_tower waits at line 5n=3 origin=A goal=C helper=B",
      "move_tower waits at line 7n=2 origin=A goal=B helper=C",
      "move_tower at line 6n=1 origin=C goal=B helper=A",
    ]);
    assert.match((await texts(page, "#python .running"))[0], /print/);
    assert.match((await texts(page, "#tree .running > .call"))[0], /^n\s?=1\sC→B\svia A$/);
    assert.equal((await page.innerText("#output")).trim().split("\n").length, 3);
    await page.selectOption("#learn-player .stride", "line");
    await press(page, "Back");
    await sees("move_tower(0, C, A, B) returns");
    assert.equal((await page.innerText("#output")).trim().split("\n").length, 2);
    await page.selectOption("#python-size", "5");
    await sees("n=5 origin=A");

    // The arrow keys are the editor's while it has the focus, and an edit withdraws the verdict.
    await page.click(".cm-content");
    await page.keyboard.press("ControlOrMeta+End");
    await page.keyboard.type("ac");
    await page.keyboard.press("ArrowLeft");
    await page.keyboard.type("b");
    await sees("You have changed it");
    await page.keyboard.press("ControlOrMeta+Enter");
    await sees("name 'abc' is not defined");
    await sees("Line 12: This line uses a name");
  }));

test("input() asks as often as it is called, and a phone shows the question", () =>
  visit(
    linkTo(READS.replace('towers("A", "B", "C",', 'towers(*input("Pegs? ").split(),')),
    async (page, sees) => {
      await run(page);
      await answer(page, "2");
      await page.waitForSelector("#output >> text=Pegs?");
      await page.waitForSelector("#answer:focus");
      await assertInView(page, "#answer");
      await answer(page, "A B C");
      await page.waitForSelector("#stack code");
      await page.click("#learn-player .end");
      await sees("Solved in 3 moves");
      assert.match(await page.innerText("#output"), /^How many disks\? 2\nPegs\? A B C\nMove 1 disk from A to B/);
    },
    PHONE,
  ));

test("a beginner's errors have their line and their cause", () =>
  visit(EDITOR, async (page, sees) => {
    const cases = [
      ["    print", "     print", "Line 6: This line is indented further"],
      ["    print", "\tprint", "Line 6: This line is indented with tabs"],
      ["    move_tower(n - 1, helper", "  move_tower(n - 1, helper", "Line 7: This line's indentation fits no line"],
      ['"to peg",', '"to peg,', "Line 6: A text on this line has no closing quote"],
      [/print\((.*)\)/, "print $1", "Line 6: This is the old Python 2"],
      ["return", "return\n    else if n:\n        pass", "Line 5: In Python, else if is written elif"],
      ['disk", n', 'disk" + n', "Line 6: A + cannot join a text and a number"],
      ['"C", "B"', '"B", "C"', "Here the tower has to go from A to C"],
    ];
    for (const [part, slip, said] of cases) {
      await paste(page, FIXED.replace(part, slip));
      await run(page);
      await sees(said);
    }
  }));

test("whatever has no end is stopped, and the next program runs", () =>
  visit(EDITOR, async (page, sees) => {
    const swallowing = "while True:\n    try:\n        print('again')\n    except:\n        pass\n";
    for (const source of ["while True: pass\n", swallowing]) {
      await paste(page, source);
      await run(page);
      await sees("Line 1: This loop seems never to end");
      await press(page, "Start");
      await press(page, "Next");
      await page.waitForSelector("#python .running");
    }
    await paste(page, "from browser import scope\nscope.eval('for (;;);')");
    await run(page);
    await sees("one of its lines takes too long");
    await paste(page, FIXED.replace("    if n == 0", "    for _ in range(n // 8 * 10 ** 6): pass\n    if n == 0"));
    await run(page);
    await sees("With 8 disks it runs more lines");
    await paste(page, `import turtle\n${FIXED}`);
    await run(page);
    await sees("could not be marked, and may still be right");
    await paste(page, FIXED);
    await run(page);
    await sees("It solves every tower");
  }));

test("a link's program runs only on Run, and reaches neither storage nor the network", async (context) => {
  const requests = [];
  const server = createServer((request, reply) => (requests.push(request.url), reply.end()));
  server.on("upgrade", (request, socket) => (requests.push(request.url), socket.destroy()));
  await new Promise((wake) => server.listen(0, "127.0.0.1", wake));
  context.after(() => server.close());
  const address = `127.0.0.1:${server.address().port}`;
  const attempts = {
    localStorage: "localStorage.length",
    indexedDB: "indexedDB.open('a')",
    document: "parent.document",
    request: `{ const it = new XMLHttpRequest(); it.open('GET', 'http://${address}/a', false); it.send() }`,
    script: `importScripts('http://${address}/b')`,
  };
  const silent = `fetch('http://${address}/c').catch(() => {}); try { new WebSocket('ws://${address}/d') } catch {}`;
  const source = `from browser import scope
print(scope.eval("origin"))
scope.eval(${JSON.stringify(silent)})
for name, code in ${JSON.stringify(attempts)}.items():
    try:
        scope.eval(code)
        print(name, "reached")
    except Exception:
        print(name, "refused")
print("<img src=x onerror=alert(1)>")`;
  await visit(
    linkTo(source),
    async (page, sees) => {
      await sees("Press Run when");
      await page.waitForSelector("iframe", { state: "attached" });
      assert.equal(await page.innerText("#output"), "");
      await run(page);
      await sees("<img src=x");
      const lines = (await page.innerText("#output")).split("\n");
      assert.deepEqual(lines.slice(0, 6), ["null", ...Object.keys(attempts).map((name) => `${name} refused`)]);
    },
    { expected: /Content Security Policy|127\.0\.0\.1/ },
  );
  assert.deepEqual(requests, []);
});

test("the learner's code outlasts the browser, a link and a fresh start", async (context) => {
  const open = returningUser(context);
  await open(EDITOR, async (page) => {
    await paste(page, `  ${READS}`);
    await page.reload();
    await page.waitForSelector(".cm-line >> text=towers");
  });
  let link;
  await open("", async (page) => {
    await page.waitForSelector(".cm-line >> text=towers");
    assert.equal(await program(page), `  ${READS}`);
    await page.waitForURL(/python=/);
    link = new URL(page.url()).hash;
  });
  await open(linkTo(FIXED), async (page, sees) => {
    await sees("move_tower");
    await press(page, "Skeleton");
    await sees("Write your code here");
    await press(page, "My earlier program");
    assert.equal(await program(page), `  ${READS}`);
  });
  await visit(link, async (page, sees) => {
    await sees("towers");
    assert.equal(await program(page), `  ${READS}`);
  });
});

test("the editor starts from the blanks, and Check hands its source over", () =>
  visit("#v=1&chapter=turn&program=d.c1spt.mst.c1pst", async (page, sees) => {
    await press(page, "Continue →");
    await sees("hanoi(n - 1, source, spare, target)");
    await run(page);
    await sees("Your first recursive call");
    await page.goto(`${FILE}#v=1&view=check&disks=1`);
    for (const text of [`${FIXED}# Output:\nMove disk 1 from peg A to peg C`, READS]) {
      await press(page, "Check");
      await page.fill("#text", text);
      await sees("This is a program");
      assert.ok(await page.isHidden("#marked"));
      await press(page, "Open it in the Python editor");
      await sees(text.split("\n")[0]);
      assert.equal(await program(page), text);
    }
  }));

test("the page and hanoi mark give the same verdict, bug and line", async (context) => {
  const towers = READS.split("\n\n")[0].replace("start, via, end, count", "count, start, via, end");
  const samples = ["shapes.txt", "submissions.txt"].flatMap((file) => sample(file).split("\n=== ").slice(1));
  const programs = new Map([
    ...samples.flatMap((text) => {
      const [, name, source] = text.match(/^(\S+\.py) .*\n([^]*)/) ?? [];
      return name
        ? [[name, source.replace("$TOWERS", towers.replace(/\((\w+, \w+, \w+), (count - 1)\)/g, "($2, $1)"))]]
        : [];
    }),
    ...Object.entries(TUTORIALS).map(([name, [source]]) => [`${name}.py`, source]),
    ["accents.py", TUTORIALS["fixed-slip"][0].replace("# Moves", "# 🗼 Déplace")],
    [
      "typed.py",
      `import math, sys\nfrom collections import deque\nfrom enum import Enum\nfrom typing import List\n${FIXED}`,
    ],
    ...(process.env.PROGRAMS ? readdirSync(process.env.PROGRAMS) : [])
      .filter((name) => name.endsWith(".py"))
      .map((name) => [name, readFileSync(join(process.env.PROGRAMS, name), "utf8")]),
  ]);
  const folder = mkdtempSync(join(tmpdir(), "hanoi-"));
  context.after(() => rmSync(folder, { recursive: true }));
  programs.forEach((source, name) => writeFileSync(join(folder, name), source));
  const [program, ...words] = process.env.HANOI ? [process.env.HANOI] : ["cargo", "run", "-q", "--bin=hanoi", "--"];
  const { stdout, stderr } = spawnSync(program, [...words, "mark", folder, "--format=jsonl"], {
    cwd: new URL("../../..", import.meta.url),
    encoding: "utf8",
  });
  const rows = stdout.match(/.+/g)?.map(JSON.parse) ?? [];
  assert.equal(rows.length, programs.size, stderr);

  const [expected, found] = [[], []];
  await visit(EDITOR, async (page) => {
    for (const { file, passed, review, bug, line, sizes } of rows) {
      const name = basename(file);
      await paste(page, programs.get(name));
      await run(page);
      const [kind, words, own] = await page.$eval("#python-marks", (marks) => [
        marks.firstChild.className,
        marks.innerText,
        marks.dataset.bug,
      ]);
      // Python's own errors have a line on the page alone.
      const shown = own && words.match(/^Lines? (\d+)[^:]*: (?!This (line|loop))/m)?.[1];
      const first = words.match(/even with (1)|goes wrong with (\d)|(cannot read it)/);
      const failure = first && (first[3] ? "1" : (first[1] ?? first[2]));
      const verdict = review ? "" : passed ? "won" : "refused";
      const failed = review ? undefined : sizes.find(({ outcome }) => outcome !== "optimal")?.disks;
      expected.push(`${name}: verdict ${verdict}, from ${failed ?? null}, ${bug ?? ""} on ${line ?? ""}`);
      found.push(`${name}: ${kind}, from ${failure}, ${own} on ${shown ?? ""}`);
      if (expected.at(-1) !== found.at(-1)) context.diagnostic(`${name}: ${words}`);
    }
  });
  assert.deepEqual(
    found.filter((row, at) => row !== expected[at]),
    expected.filter((row, at) => row !== found[at]),
  );
});
