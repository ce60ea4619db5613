import assert from "node:assert/strict";
import { test } from "node:test";

import { MemoryStorage, begun, link, openTab } from "./support.js";

test("Undo passes over files, and loses no edit", () => {
  const { draft } = openTab(new MemoryStorage());
  draft.type("mine");
  draft.open("one.txt", "A B");
  draft.open("two.txt", "A -> C\r\nA -> B");
  draft.type("A -> C\nA -> B\nC -> B", true);
  assert.equal(draft.contents.file, "two.txt");
  const undone = () => (draft.undo(), [draft.contents.text, draft.contents.file]);
  assert.deepEqual(
    [undone(), undone()],
    [
      ["mine", ""],
      ["A -> C\nA -> B\nC -> B", ""],
    ],
  );
});

test("a change in one tab sets another tab's text aside", () => {
  const browser = new MemoryStorage();
  const [one, other] = [openTab(browser).draft, openTab(browser).draft];
  one.type("A");
  other.set({ any: "on" });
  one.type("A B");
  other.type("C");
  other.type("C A");
  const { text, aside } = openTab(browser).draft.contents;
  assert.deepEqual([text, aside], ["C A", ["A B"]]);
});

test("a text that there was no room for is still told of after a reload", () => {
  const [browser, tab] = [new MemoryStorage({}, 200), new MemoryStorage()];
  openTab(browser, tab).draft.type("A".repeat(200));
  const { contents, isKept } = openTab(browser, tab).draft;
  assert.deepEqual([contents.text.length, isKept], [200, false]);
});

test("Clear leaves nothing in storage", () => {
  const [browser, tab] = [new MemoryStorage(), new MemoryStorage()];
  const { draft } = openTab(browser, tab);
  draft.type("secret");
  draft.open("secret.txt", "A B");
  draft.clear();
  assert.doesNotMatch(JSON.stringify([browser, tab]), /secret/);
  draft.undo();
  draft.undo();
  assert.equal(draft.contents.text, "secret");
});

test("each tab keeps its text through a reload, and a new one gets the last that was changed", () => {
  const [browser, first, second] = [new MemoryStorage(), new MemoryStorage(), new MemoryStorage()];
  openTab(browser, first).draft.type("first");
  openTab(browser, second).draft.type("second");
  assert.deepEqual(
    [first, second, undefined].map((tab) => openTab(browser, tab).draft.contents.text),
    ["first", "second", "second"],
  );
});

test("a very long text is told of, and leaves room for games and for the text before it", () => {
  const browser = new MemoryStorage({}, 5e6);
  const { draft, games, store } = openTab(browser);
  draft.type("mine");
  draft.open("long.txt", "A".repeat(4999900));
  games.keep(link("disks=3"), begun(link("disks=3")));
  assert.deepEqual([draft.isKept, store.isRefusing], [false, false]);
  const { text, aside } = openTab(browser).draft.contents;
  assert.deepEqual([text, aside], ["", ["mine"]]);
});
