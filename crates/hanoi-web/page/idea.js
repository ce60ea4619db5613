// The second chapter: three big steps, whose blocks open.

import { Board } from "./board.js";
import { button, byId, counted, enable, make, markCurrent, onArrows, refill, styled } from "./dom.js";
import { library } from "./library.js";

const FLIGHT_MILLISECONDS = 900;

const board = new Board(byId("idea-board"));
let disks = 0;
/** @type {Outline} */
let outline;

/** @param {number} newDisks */
export function open(newDisks) {
  if (newDisks === disks) return;
  disks = newDisks;
  byId("steps-title").textContent = `To move ${counted(disks, "disk")} from A to C`;
  go("0");
}

/** @param {string | null} place */
function go(place, flies = true) {
  if (place === null) return;
  outline = JSON.parse(library.outline(disks, place));
  const { roles, said, steps, back, next } = outline;
  board.show(outline.board, { roles, block: roles.disks - 1, milliseconds: flies ? FLIGHT_MILLISECONDS : 0 });
  byId("idea-said").textContent = said;
  enable(byId("idea-back"), back !== null);
  enable(byId("idea-next"), next !== null);
  refill(byId("outline"), [list(steps)]);
}

/**
 * @param {BigStep[]} steps
 * @returns {HTMLElement}
 */
function list(steps) {
  const items = steps.map(({ text, isDone, isCurrent, after, inside, steps: inner }, index) => {
    const take = Object.assign(button(text, () => go(after)), { id: `step-${after}`, className: isDone ? "done" : "" });
    take.dataset.step = String(index + 1);
    markCurrent(take, isCurrent);
    const [label, isOpen] = inner.length ? ["Close", true] : ["Open", false];
    const toggle = button(label, () => go(isOpen ? after : inside, false));
    Object.assign(toggle, { id: `block-${after}`, className: "opener", ariaExpanded: String(isOpen), ariaLabel: `${label}: ${text}` });
    return make("li", styled("div", "row", take, inside ? toggle : ""), inner.length ? list(inner) : "");
  });
  return make("ol", ...items);
}

byId("idea-back").onclick = () => go(outline.back);
byId("idea-next").onclick = () => go(outline.next);
onArrows(byId("idea"), (isForward) => go(isForward ? outline.next : outline.back));
