// The form that sets the puzzle.

import { byId, find } from "./dom.js";
import { describe, edit } from "./link.js";
import { keepNames, namesFor } from "./storage.js";

const FIELDS = /** @type {const} */ (["disks", "pegs", "rules", "from", "to", "names"]);
const CLICKED = "button, summary, label:has([type=checkbox], [type=radio]), #marked";

const form = find("#puzzle", HTMLFormElement);
const rules = find("select", HTMLSelectElement, form);

/** @type {Link} */
let link;
/** @type {(link: Link) => void} */
let goTo;
/** @type {Record<string, string>} What each field holds for the link. */
let shown = {};

/** @param {string} name */
const field = (name) => (name === "rules" ? rules : find(`[name=${name}]`, HTMLInputElement, form));

/**
 * @param {Link} newLink
 * @param {(link: Link) => void} onChange
 */
export function show(newLink, onChange) {
  const { from, to, rules: choices } = describe(newLink);
  [link, goTo, shown] = [newLink, onChange, { ...newLink, from, to }];
  rules.replaceChildren(...choices.map(([value, title]) => new Option(title, value)));
  FIELDS.forEach((name) => (field(name).value = shown[name]));
  form.hidden = Boolean(link.chapter);
  refuse("", "");
}

/**
 * Gives a field a value, or without one leaves that to the user.
 * @param {string} name
 * @param {string | null} value
 */
export function set(name, value) {
  if (value !== null) return submit({ [name]: value });
  field(name).closest("details")?.setAttribute("open", "");
  field(name).focus();
}

/** @param {Record<string, string>} edits */
function submit(edits) {
  const withNames = edits.pegs ? { names: namesFor(edits.pegs), ...edits } : edits;
  const edited = edit(link, withNames);
  if (!edited.link) return refuse(edited.field, edited.reason);
  if ("names" in edits) keepNames(edited.link);
  goTo(edited.link);
}

/**
 * What was typed stays, to be mended.
 * @param {string} name Nothing, to clear the refusal.
 * @param {string} reason
 */
function refuse(name, reason) {
  FIELDS.forEach((other) => (field(other).ariaInvalid = String(other === name)));
  const label = name && field(name).labels?.[0].firstChild?.textContent?.trim();
  Object.assign(byId("refusal"), { textContent: name && `${label}: ${reason}.`, hidden: !name });
}

form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("change", () => {
  submit(Object.fromEntries(FIELDS.flatMap((name) => (field(name).value === shown[name] ? [] : [[name, field(name).value]]))));
});

// What was typed is submitted just before the next lift or click takes effect. Left to the browser, that
// would come in the middle of the tap, and take its disk away or move its button from under it.
const typedIn = () => [...form.querySelectorAll("input")].find((input) => input === document.activeElement && input.value !== shown[input.name]);
for (const [type, targets] of [["pointerdown", ".board *"], ["mousedown", CLICKED], ["click", CLICKED]]) {
  const listen = (/** @type {Event} */ event) => {
    if (!(event.target instanceof Element && event.target.closest(targets) && typedIn())) return;
    if (type === "mousedown") event.preventDefault();
    else typedIn()?.blur();
  };
  document.addEventListener(type, listen, { capture: true });
}
