// Keeps the address, the form and the three views on one puzzle.

import * as check from "./check.js";
import { byId, find, markCurrent, notify } from "./dom.js";
import * as learn from "./learn.js";
import { course, library } from "./library.js";
import { fragmentOf, readLink } from "./link.js";
import * as play from "./play.js";
import { keptExercise, setAside, storedGame } from "./storage.js";

const FIELDS = /** @type {const} */ (["disks", "pegs", "rules", "from", "to", "names"]);
/** Browsers limit how often the address may change. */
const ADDRESS_PAUSE = 150;
/** Marks an entry in the history that the page wrote, as against a link that was followed. */
const OWN_ENTRY = "hanoi";

const form = find("#puzzle", HTMLFormElement);
const rules = find("select", HTMLSelectElement, form);
const tabs = [...byId("views").querySelectorAll("button")];
let link = readLink("v=1&disks=4");
/** Where each chapter was left. The puzzle of Play, Check and the free view is under no name. */
const places = new Map([["", link]]);
/** @type {string | null} The chapter that Learn was last at. */
let lastChapter = null;
let addressTimer = 0;

/** @param {string} name */
const field = (name) => (name === "rules" ? rules : find(`[name=${name}]`, HTMLInputElement, form));

function writeAddress() {
  clearTimeout(addressTimer);
  history.replaceState(OWN_ENTRY, "", `#${fragmentOf(link)}`);
}

/** @type {import("./learn.js").Address} */
const address = {
  note(fields) {
    const before = fragmentOf(link);
    if (before === fragmentOf(Object.assign(link, fields))) return;
    clearTimeout(addressTimer);
    addressTimer = window.setTimeout(writeAddress, ADDRESS_PAUSE);
  },
  change: (fields) => change(() => JSON.stringify({ ...link, ...fields })),
  visit(chapter) {
    // Each chapter has an entry in the history, so that Back goes to the one before.
    writeAddress();
    if (link.view !== "learn" || chapter !== (link.chapter ?? "")) history.pushState(null, "");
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
  change(() => JSON.stringify({ ...(places.get(chapter) ?? readLink(`v=1&chapter=${chapter}`)), view, code: link.code }));
}

function show() {
  places.set(link.chapter ?? "", link);
  if (![...rules.options].some((option) => option.value === link.rules)) rules.add(new Option(link.rules));
  FIELDS.forEach((name) => (field(name).value = link[name]));
  tabs.forEach((tab) => {
    markCurrent(tab, tab.dataset.view === link.view);
    byId(tab.dataset.view ?? "").hidden = tab.dataset.view !== link.view;
  });
  form.hidden = Boolean(link.chapter);
  byId("chapters").hidden = link.view !== "learn";
  learn.close();
  check.close();
  const puzzle = fragmentOf({ ...link, view: "", step: "0", line: "", code: "" });
  if (link.view === "play") play.open(puzzle, link);
  if (link.view === "check") check.open(puzzle);
  if (link.view === "learn") {
    lastChapter = link.chapter ?? "";
    learn.open(link, address);
  }
}

/** @param {() => string} changed The new link's fields, or a thrown reason. */
function change(changed) {
  try {
    link = readLink(fragmentOf(JSON.parse(changed())));
    notify("");
  } catch (reason) {
    notify(`That is not a puzzle: ${reason}.`);
  }
  writeAddress();
  show();
}

/** The lesson's start for a newcomer, unless the puzzle has been made one that it does not cover. */
function firstChapter() {
  return JSON.parse(library.preview(fragmentOf(link))).whyNoRecursion ? "" : course.chapters[0].name;
}

function openStored() {
  if (keptExercise()) places.set("turn", readLink(keptExercise()));
  try {
    if (storedGame()) places.set("", JSON.parse(library.Play.linkOf(storedGame())));
  } catch (reason) {
    setAside();
    notify(`Your last game cannot be opened: ${reason}.`);
  }
}

/** @param {boolean} isReturn Back and Forward find a chapter as it was last left, and not as it once was. */
function openAddress(isReturn) {
  clearTimeout(addressTimer);
  link = places.get("") ?? link;
  try {
    link = location.hash.length > 1 ? readLink(location.hash) : { ...link, view: "play" };
    if (isReturn && link.chapter) {
      link = places.get(link.chapter) ?? link;
      writeAddress();
    }
  } catch (reason) {
    notify(`This link is damaged: ${reason}. Here is another puzzle instead.`);
  }
  show();
}

form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("change", (event) => {
  const fields = { ...link, ...Object.fromEntries(FIELDS.map((name) => [name, field(name).value])) };
  // Under other names it is still the same puzzle.
  if (event.target !== field("names")) Object.assign(fields, { step: "0", line: link.line && "0" });
  // Positions, names and listed rules are for one size.
  if (event.target === field("pegs")) {
    Object.assign(fields, { from: "", to: "", names: "", rules: fields.rules.includes(",") ? "classic" : fields.rules });
  } else if (event.target === field("disks")) {
    Object.assign(fields, { from: fields.from.length > 1 ? "" : fields.from, to: fields.to.length > 1 ? "" : fields.to });
  }
  change(() => JSON.stringify(fields));
});
tabs.forEach((tab) => {
  const view = tab.dataset.view ?? "";
  tab.addEventListener("click", () => (view === "learn" ? address.visit(lastChapter ?? firstChapter()) : go(view, "")));
});
byId("scramble").addEventListener("click", () => change(() => library.scramble(fragmentOf(link), Math.random() * 2 ** 32)));
byId("more").addEventListener("click", () => change(() => library.grow(fragmentOf(link))));
window.addEventListener("hashchange", () => {
  notify("");
  openAddress(history.state === OWN_ENTRY);
});
openStored();
openAddress(false);
