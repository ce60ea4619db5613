import assert from "node:assert/strict";
import { test } from "node:test";

import { MemoryStorage, begun, link, openTab } from "./support.js";

test("Undo passes over files, and loses no edit", () => {
  const { draft } = openTab(new MemoryStorage());
  draft.type("mine");
  draft.open("one.txt", "A B");
  draft.open("two.txt", "A -> C\r\nA -> B");
  draft.type("A -> C\nA -> B\nC -> B");
  assert.equal(draft.contents.file, "two.txt");
  const undone = () => (draft.undo(), [draft.contents.text, draft.contents.file]);
  assert.deepEqual([undone(), undone()], [["mine", ""], ["A -> C\nA -> B\nC -> B", ""]]);
});

test("a text that is pasted over a file is not that file", () => {
  const { draft } = openTab(new MemoryStorage());
  draft.open("one.txt", "A -> C\nA -> B");
  draft.type("moves = [[1, 0, 2]]");
  assert.deepEqual([draft.contents.file, draft.canUndo], ["", false]);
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
  assert.deepEqual([first, second, undefined].map((tab) => openTab(browser, tab).draft.contents.text), ["first", "second", "second"]);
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
