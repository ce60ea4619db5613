// The fourth chapter's code, with blanks to fill in and lines to put in order, and its marks.

/** @import { Blank, Marks, Worksheet } from "#library" */
import { button, byId, coloured, make, markedUp, refill, styled } from "../parts/dom.js";
import { codeRow } from "./panels.js";

const UNFILLED = "_";

/** The choices so far, in the library's form: the base case and each line, with dots between. */
let program = "";
/** @type {(program: string, isReshaped: boolean) => void} */
let onChange = () => {};

/**
 * @param {Worksheet} exercise
 * @param {typeof onChange} listener A reshaped program has other lines, or another order.
 */
export function show(exercise, listener) {
  [program, onChange] = [exercise.program, listener];
  refill(byId("base"), [make("span", exercise.base.caption), menu(exercise.base, true)]);
  const rows = exercise.lines.map(({ parts, step }) => {
    const row = codeRow(
      step,
      parts.flatMap((part) =>
        typeof part === "string"
          ? coloured(part)
          : styled("label", "blank", make("small", part.caption), menu(part, false)),
      ),
      String(parts[0]),
    );
    if (step)
      row.append(styled("span", "shifts", shift(step, step - 1, "↑", "up"), shift(step, step + 1, "↓", "down")));
    return row;
  });
  refill(byId("editor"), rows);
}

/**
 * @param {Blank} blank
 * @param {boolean} reshapes
 */
function menu({ at, label, choices }, reshapes) {
  const select = document.createElement("select");
  select.append(
    new Option(reshapes ? "choose…" : "?", UNFILLED),
    ...choices.map(([key, words]) => new Option(words, key)),
  );
  const colour = () =>
    (select.className = select.value === UNFILLED ? "unfilled" : reshapes ? "" : select.selectedOptions[0].text);
  Object.assign(select, { id: `blank-${at}`, ariaLabel: label, value: program[at] });
  colour();
  select.onchange = () => {
    program = program.slice(0, at) + select.value + program.slice(at + 1);
    colour();
    select.ariaInvalid = null;
    onChange(program, reshapes);
  };
  return select;
}

/**
 * A button that takes a line to another place.
 * @param {number} from
 * @param {number} to
 * @param {string} arrow
 * @param {string} way
 */
function shift(from, to, arrow, way) {
  const isPossible = to >= 1 && to <= 3;
  const shifter = button(arrow, () => {
    if (!isPossible) return;
    const lines = program.split(".");
    [lines[from], lines[to]] = [lines[to], lines[from]];
    onChange(lines.join("."), true);
    byId(`${way}-${to}`).focus();
  });
  return Object.assign(shifter, {
    id: `${way}-${from}`,
    ariaLabel: `Move line ${from} ${way}`,
    ariaDisabled: String(!isPossible),
  });
}

/**
 * Says that a blank is left, and goes to it.
 * @param {string} words
 */
export function showGap(words) {
  byId("marks").replaceChildren(make("p", words));
  document.querySelector("#program select.unfilled")?.closest("select")?.focus();
}

/** @param {Marks} [marks] None before the first run. */
export function showMarks(marks) {
  const mend = marks?.mend;
  const verdict = marks
    ? styled("p", mend ? "refused" : "won", marks.headline)
    : styled("p", "quiet", "It will be tried with 1 to 8 disks, and one run is shown on the board.");
  const advice = mend ? [make("p", mend.finding), make("p", make("strong", "Hint: "), ...markedUp(mend.hint))] : [];
  byId("marks").replaceChildren(verdict, ...advice);
  byId("take-own").hidden = !marks || Boolean(mend);
  if (mend?.blank !== undefined) byId(`blank-${mend.blank}`).ariaInvalid = "true";
}

/** Withdraws the verdict on a program that has been changed. Its advice stays, to be worked from. */
export function withdrawMarks() {
  byId("marks")
    .querySelector(".won, .refused")
    ?.replaceWith(styled("p", "quiet", "You have changed it since the last run."));
  byId("take-own").hidden = true;
}
