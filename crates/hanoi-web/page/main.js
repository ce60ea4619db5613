// Keeps the address, the settings and the three views on one puzzle.

import * as arrange from "./arrange.js";
import * as check from "./check.js";
import { byId, isShortcut, markCurrent, notify } from "./dom.js";
import { onDrop } from "./files.js";
import { lastGame, savedGame } from "./games.js";
import * as learn from "./learn.js";
import { course, library } from "./library.js";
import { fragmentOf, readLink, withKeptNames } from "./link.js";
import * as play from "./play.js";
import * as settings from "./settings.js";
import { keepNames, keptExercise } from "./storage.js";

/** Browsers limit how often the address may change. */
const ADDRESS_PAUSE = 150;
/** Marks an entry in the history that the page wrote, as against a link that was followed. */
const OWN_ENTRY = "hanoi";
/** How long the button says that it has copied the link, in milliseconds. */
const COPIED_PAUSE = 2000;

const tabs = [...byId("views").querySelectorAll("button")];
let link = withKeptNames(lastGame()?.link ?? readLink("v=1&disks=4"));
/** Where each chapter was left. The puzzle of Play, Check and the free view is under no name. */
const places = new Map([["", link]]);
/** @type {string | null} The chapter that Learn was last at. */
let lastChapter = null;
let addressTimer = 0;

function writeAddress() {
  clearTimeout(addressTimer);
  const hash = `#${fragmentOf(link)}`;
  if (hash !== location.hash || history.state !== OWN_ENTRY) history.replaceState(OWN_ENTRY, "", hash);
}

/** @type {import("./learn.js").Address} */
const address = {
  note(fields) {
    const before = fragmentOf(link);
    if (before === fragmentOf(Object.assign(link, fields))) return;
    clearTimeout(addressTimer);
    addressTimer = window.setTimeout(writeAddress, ADDRESS_PAUSE);
  },
  change: (fields) => change(() => ({ ...link, ...fields }), "replaceState"),
  visit(chapter) {
    go("learn", chapter);
    scrollTo(0, 0);
    if (chapter) byId("title").focus({ preventScroll: true });
  },
};

/**
 * @param {string} view
 * @param {string} chapter
 */
function go(view, chapter) {
  change(() => ({ ...(places.get(chapter) ?? readLink(`v=1&chapter=${chapter}`)), view, code: link.code }));
}

function show() {
  places.set(link.chapter ?? "", link);
  if (link.names) keepNames(link);
  settings.show(link, goTo);
  tabs.forEach((tab) => {
    markCurrent(tab, tab.dataset.view === link.view);
    byId(tab.dataset.view ?? "").hidden = tab.dataset.view !== link.view;
  });
  byId("chapters").hidden = link.view !== "learn";
  arrange.close();
  learn.close();
  check.close();
  const puzzle = fragmentOf({ ...link, view: "", step: "0", line: "", code: "" });
  if (link.view === "play") play.open(puzzle, link, goTo);
  if (link.view === "check") check.open(puzzle);
  if (link.view === "learn") {
    lastChapter = link.chapter ?? "";
    learn.open(link, address);
  }
}

/**
 * @param {() => Link} changed Gives the new link, or throws the reason that there is none.
 * @param {"pushState" | "replaceState"} entry With a new entry in the history, Back undoes the change.
 */
function change(changed, entry = "pushState") {
  writeAddress();
  try {
    link = readLink(fragmentOf(changed()));
  } catch (reason) {
    return notify(`That is not a puzzle: ${reason}.`);
  }
  const hash = `#${fragmentOf(link)}`;
  if (hash !== location.hash) history[entry](OWN_ENTRY, "", hash);
  notify("");
  show();
}

/** @param {Link} next */
function goTo(next) {
  change(() => next);
}

/** The lesson's start for a newcomer, unless the puzzle has been made one that it does not cover. */
function firstChapter() {
  return JSON.parse(library.preview(fragmentOf(link))).whyNoRecursion ? "" : course.chapters[0].name;
}

/** @param {boolean} isReturn Back and Forward find a chapter as it was last left, and not as it once was. */
function openAddress(isReturn) {
  link = places.get("") ?? link;
  try {
    link = location.hash.length > 1 ? readLink(location.hash) : { ...link, view: "play" };
    if (isReturn && link.chapter) link = places.get(link.chapter) ?? link;
  } catch (reason) {
    notify(`This link is damaged: ${reason}. Here is another puzzle instead.`);
  }
  writeAddress();
  show();
}

/** A start that is no tower and has no stored game, unless the puzzle is so small that there is none. */
function scrambled() {
  /** @type {Link[]} */
  const deals = Array.from({ length: 20 }, () => JSON.parse(library.scramble(fragmentOf(link), Math.random() * 2 ** 32)));
  return deals.find((deal) => deal.from.length > 1 && deal.from !== link.from && !savedGame(deal)) ?? deals[0];
}

async function copyLink() {
  writeAddress();
  try {
    await navigator.clipboard.writeText(location.href);
  } catch {
    return notify("This browser does not let the page copy. The link is in the address bar.");
  }
  const say = (/** @type {string} */ words) => (byId("copy-words").textContent = words);
  byId("copy-link").classList.add("done");
  say("Copied");
  setTimeout(() => {
    byId("copy-link").classList.remove("done");
    say("Copy link");
  }, COPIED_PAUSE);
}

tabs.forEach((tab) => {
  const view = tab.dataset.view ?? "";
  tab.addEventListener("click", () => (view === "learn" ? address.visit(lastChapter ?? firstChapter()) : go(view, "")));
});
byId("scramble").onclick = () => change(scrambled);
byId("more").onclick = () => change(() => JSON.parse(library.grow(fragmentOf(link))));
byId("arrange").onclick = () => arrange.open(link, goTo);
byId("copy-link").onclick = copyLink;
onDrop((dropped) => {
  if (link.view !== "check") go("check", "");
  check.take(dropped);
});
// A phone's own keyboard appears only for a field.
document.addEventListener("keydown", (event) => isShortcut(event) && document.body.classList.add("has-keyboard"));
window.addEventListener("hashchange", () => {
  notify("");
  openAddress(history.state === OWN_ENTRY);
});
if (keptExercise()) places.set("turn", readLink(keptExercise()));
openAddress(false);
