// The form that sets the puzzle.

/** @import { Link } from "#library" */
import { describe } from "#library";

import { places } from "../kept.js";
import { fragmentOf } from "../state/link.js";
import { byId, find } from "./dom.js";

const FIELDS = /** @type {const} */ (["disks", "pegs", "rules", "from", "to", "names"]);
const CLICKED = "button, summary, label:has([type=checkbox], [type=radio]), #marked";

const form = find("#puzzle", HTMLFormElement);
const rules = find("select", HTMLSelectElement, form);

/** @type {(link: Link) => void} */
let goTo;
/** @type {Record<string, string>} What each field holds for the link. */
let shown = {};

/** @param {string} name */
const field = (name) => (name === "rules" ? rules : find(`[name=${name}]`, HTMLInputElement, form));

/**
 * @param {Link} link
 * @param {(link: Link) => void} onChange
 */
export function show(link, onChange) {
  const { from, to, rules: choices } = describe(fragmentOf(link));
  [goTo, shown] = [onChange, { ...link, from, to }];
  rules.replaceChildren(...choices.map(([value, title]) => new Option(title, value)));
  FIELDS.forEach((name) => (field(name).value = shown[name]));
  form.hidden = Boolean(link.chapter);
  refuse("", "");
}

/**
 * Gives a field a value, or without one leaves that to the user.
 * @param {string} name
 * @param {string} [value]
 */
export function set(name, value) {
  if (value !== undefined) return submit({ [name]: value });
  field(name).closest("details")?.setAttribute("open", "");
  field(name).focus();
}

/** @param {Record<string, string>} edits */
function submit(edits) {
  const edited = places.ofEdits(edits);
  if ("link" in edited) goTo(edited.link);
  else refuse(edited.field, edited.reason);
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
  submit(
    Object.fromEntries(
      FIELDS.flatMap((name) => (field(name).value === shown[name] ? [] : [[name, field(name).value]])),
    ),
  );
});

// Submit what was typed just before the next lift or click takes effect. The browser would submit it in the
// middle of the tap, and the redraw would drop the disk or move the button from under the pointer.
const typedIn = () =>
  [...form.querySelectorAll("input")].find(
    (input) => input === document.activeElement && input.value !== shown[input.name],
  );
for (const [type, targets] of [
  ["pointerdown", ".board *"],
  ["mousedown", CLICKED],
  ["click", CLICKED],
]) {
  const listen = (/** @type {Event} */ event) => {
    if (!(event.target instanceof Element && event.target.closest(targets) && typedIn())) return;
    if (type === "mousedown") event.preventDefault();
    else typedIn()?.blur();
  };
  document.addEventListener(type, listen, { capture: true });
}
