// Keeps the address, the settings and the three views on one puzzle.

/** @import { Link } from "#library" */
import { grow, readLink } from "#library";

import * as check from "./check/check.js";
import { onDrop } from "./check/files.js";
import { places, work } from "./kept.js";
import * as learn from "./learn/learn.js";
import * as arrange from "./parts/arrange.js";
import { byId, isShortcut, markCurrent, notify } from "./parts/dom.js";
import * as settings from "./parts/settings.js";
import * as play from "./play/play.js";
import { fragmentOf } from "./state/link.js";

/** The delay before the address is rewritten, in milliseconds. Browsers limit how often it may change. */
const ADDRESS_PAUSE = 150;
/** How long the button says that it has copied the link, in milliseconds. */
const COPIED_PAUSE = 2000;

const tabs = [...byId("views").querySelectorAll("button")];
let addressTimer = 0;

/** An entry in the history that the page wrote has this state, and a link that was followed has none. */
const ownEntry = () => `round ${work.round}`;

function writeAddress() {
  clearTimeout(addressTimer);
  const hash = `#${fragmentOf(places.link)}`;
  if (hash !== location.hash || history.state !== ownEntry()) history.replaceState(ownEntry(), "", hash);
}

/** @type {import("./learn/learn.js").Address} */
const address = {
  note(fields) {
    const link = { ...places.link, ...fields };
    if (fragmentOf(link) === fragmentOf(places.link)) return;
    places.arrive(link);
    clearTimeout(addressTimer);
    // A reload takes the program from the address, so that is written at once.
    if ("program" in fields) writeAddress();
    else addressTimer = window.setTimeout(writeAddress, ADDRESS_PAUSE);
  },
  change: (fields) => change(() => ({ ...places.link, ...fields }), "replaceState"),
  visit(chapter) {
    change(() => places.ofChapter(chapter));
    scrollTo(0, 0);
    if (chapter) byId("title").focus({ preventScroll: true });
  },
};

function show() {
  const { link } = places;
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
  if (link.view === "check") check.open(puzzle, (python) => change(() => places.ofPython(python)));
  if (link.view === "learn") learn.open(address);
}

/**
 * @param {() => Link} changed Gives the new link, or throws the reason that there is none.
 * @param {"pushState" | "replaceState"} entry With a new entry in the history, Back undoes the change.
 */
function change(changed, entry = "pushState") {
  writeAddress();
  try {
    places.arrive(readLink(fragmentOf(changed())));
  } catch (reason) {
    return notify(`That is not a puzzle: ${reason}.`);
  }
  const hash = `#${fragmentOf(places.link)}`;
  if (hash !== location.hash) history[entry](ownEntry(), "", hash);
  notify("");
  show();
}

/** @param {Link} next */
function goTo(next) {
  change(() => next);
}

/** @param {boolean} isStale Whether the lesson has gone on since the page wrote this address. */
function openAddress(isStale) {
  try {
    places.arrive(places.ofAddress(location.hash.slice(1), isStale, history.state !== null));
  } catch (reason) {
    places.arrive(places.ofView("play"));
    notify(`This link is damaged: ${reason}. Here is another puzzle instead.`);
  }
  writeAddress();
  show();
}

async function copyLink() {
  writeAddress();
  const isLocal = location.protocol === "file:" || ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  const reach = isLocal
    ? " It works only on this computer, because the page is here. To share it, put the page on a website first."
    : "";
  try {
    await navigator.clipboard.writeText(location.href);
  } catch {
    return notify(`This browser does not let the page copy. The link is in the address bar.${reach}`);
  }
  if (places.link.python && !location.hash.includes("&python="))
    return notify("The link is copied, but without the program, which is too long for one.");
  if (reach) notify(`The link is copied.${reach}`, "remark");
  const say = (/** @type {string} */ words) => (byId("copy-words").textContent = words);
  byId("copy-link").classList.add("done");
  say("Copied");
  setTimeout(() => {
    byId("copy-link").classList.remove("done");
    say("Copy link");
  }, COPIED_PAUSE);
}

for (const tab of tabs) tab.onclick = () => change(() => places.ofView(tab.dataset.view ?? ""));
byId("scramble").onclick = () => change(() => places.scrambled());
byId("more").onclick = () => change(() => places.ofPuzzle(grow(fragmentOf(places.link))));
byId("arrange").onclick = () => arrange.open(places.link, (link) => change(() => places.ofPuzzle(link)));
byId("copy-link").onclick = copyLink;
onDrop((files) => {
  if (places.link.view !== "check") change(() => places.ofView("check"));
  check.take(files);
});
// A shortcut shows that there is a real keyboard, since a phone's appears only for a field.
document.addEventListener("keydown", (event) => isShortcut(event) && document.body.classList.add("has-keyboard"));
window.addEventListener("hashchange", () => {
  notify("");
  // Back and Forward open a chapter as it was last left, so that they undo no work.
  openAddress(history.state !== null);
});
// A reload shows what it showed, unless that was before Start again.
openAddress(work.round > 0 && ![null, ownEntry()].includes(history.state));
