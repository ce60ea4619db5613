// Keeps the address, the form and the three views on one puzzle.

import * as check from "./check.js";
import { byId, find, markCurrent, notify } from "./dom.js";
import * as learn from "./learn.js";
import { library } from "./library.js";
import * as play from "./play.js";
import { setAside, storedGame } from "./storage.js";

const FIELDS = /** @type {const} */ (["disks", "pegs", "rules", "from", "to", "names"]);
/** Browsers limit how often the address may change. */
const ADDRESS_PAUSE = 150;

const form = find("#puzzle", HTMLFormElement);
const rules = find("select", HTMLSelectElement, form);
const tabs = [...document.querySelectorAll("nav button")].filter((tab) => tab instanceof HTMLElement);
/** @type {Link} */
let link = JSON.parse(library.readLink("v=1&disks=4"));
let addressTimer = 0;

/** @param {string} name */
const field = (name) => (name === "rules" ? rules : find(`[name=${name}]`, HTMLInputElement, form));

/** @param {Link} fields */
function fragmentOf({ v, view, step, ...puzzle }) {
  const entries = [["v", v], ["view", view], ...Object.entries(puzzle), ["step", step === "0" ? "" : step]];
  return String(new URLSearchParams(entries.filter(([, value]) => value)));
}

function writeAddress() {
  clearTimeout(addressTimer);
  history.replaceState(null, "", `#${fragmentOf(link)}`);
}

function show() {
  if (![...rules.options].some((option) => option.value === link.rules)) rules.add(new Option(link.rules));
  FIELDS.forEach((name) => (field(name).value = link[name]));
  tabs.forEach((tab) => {
    markCurrent(tab, tab.dataset.view === link.view);
    byId(tab.dataset.view ?? "").hidden = tab.dataset.view !== link.view;
  });
  learn.close();
  check.close();
  const puzzle = fragmentOf({ ...link, view: "", step: "0" });
  if (link.view === "play") play.open(puzzle, link);
  if (link.view === "check") check.open(puzzle);
  if (link.view === "learn") {
    learn.open(puzzle, link.step, (step) => {
      if (step === link.step) return;
      link.step = step;
      clearTimeout(addressTimer);
      addressTimer = window.setTimeout(writeAddress, ADDRESS_PAUSE);
    });
  }
}

/** @param {() => string} changed The new link's fields, or a thrown reason. */
function change(changed) {
  try {
    link = JSON.parse(library.readLink(fragmentOf(JSON.parse(changed()))));
    notify("");
  } catch (reason) {
    notify(`That is not a puzzle: ${reason}.`);
  }
  writeAddress();
  show();
}

function openAddress() {
  clearTimeout(addressTimer);
  notify("");
  try {
    if (storedGame()) link = JSON.parse(library.Play.linkOf(storedGame()));
  } catch (reason) {
    setAside();
    notify(`Your last game cannot be opened: ${reason}.`);
  }
  try {
    if (location.hash.length > 1) link = JSON.parse(library.readLink(location.hash));
  } catch (reason) {
    notify(`This link is damaged: ${reason}. Here is another puzzle instead.`);
  }
  show();
}

form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("change", (event) => {
  const fields = { ...link, ...Object.fromEntries(FIELDS.map((name) => [name, field(name).value])), step: "0" };
  // Positions, names and listed rules are for one size.
  if (event.target === field("pegs")) {
    Object.assign(fields, { from: "", to: "", names: "", rules: fields.rules.includes(",") ? "classic" : fields.rules });
  } else if (event.target === field("disks")) {
    Object.assign(fields, { from: fields.from.length > 1 ? "" : fields.from, to: fields.to.length > 1 ? "" : fields.to });
  }
  change(() => JSON.stringify(fields));
});
tabs.forEach((tab) => tab.addEventListener("click", () => change(() => JSON.stringify({ ...link, view: tab.dataset.view }))));
byId("scramble").addEventListener("click", () => change(() => library.scramble(fragmentOf(link), Math.random() * 2 ** 32)));
byId("more").addEventListener("click", () => change(() => library.grow(fragmentOf(link))));
window.addEventListener("hashchange", openAddress);
openAddress();
