// The second chapter: three big steps, whose blocks open.

/** @import { BigStep, Outline } from "#library" */
import * as library from "#library";

import { Board } from "../parts/board.js";
import { button, byId, counted, enable, make, markCurrent, onArrows, refill, styled } from "../parts/dom.js";

const FLIGHT_MILLISECONDS = 900;

const board = new Board(byId("idea-board"));
let disks = 0;
/** @type {Outline} */
let outline;
/** @type {(place: string) => void} */
let onMove;

/**
 * @param {number} newDisks
 * @param {string} place
 * @param {typeof onMove} listener
 */
export function open(newDisks, place, listener) {
  [disks, onMove] = [newDisks, listener];
  byId("steps-title").textContent = `To move ${counted(disks, "disk")} from A to C`;
  go(place, false);
}

/** @param {string | undefined} place */
export function go(place, flies = true) {
  if (place === undefined) return;
  outline = library.outline(disks, place);
  onMove(outline.place);
  const { roles, said, steps, back, next } = outline;
  board.show(outline.board, { roles, block: roles.disks - 1, milliseconds: flies ? FLIGHT_MILLISECONDS : 0 });
  byId("idea-said").textContent = said;
  enable(byId("idea-back"), back !== undefined);
  enable(byId("idea-next"), next !== undefined);
  refill(byId("outline"), [list(steps)]);
}

/**
 * @param {BigStep[]} steps
 * @returns {HTMLElement}
 */
function list(steps) {
  const items = steps.map(({ text, isDone, isCurrent, after, inside, steps: inner }, index) => {
    const take = Object.assign(
      button(text, () => go(after)),
      { id: `step-${after}`, className: isDone ? "done" : "" },
    );
    take.dataset.step = String(index + 1);
    markCurrent(take, isCurrent);
    const [label, isOpen] = inner.length ? ["Close", true] : ["Open", false];
    const toggle = button(label, () => go(isOpen ? after : inside, false));
    Object.assign(toggle, {
      id: `block-${after}`,
      className: "opener",
      ariaExpanded: String(isOpen),
      ariaLabel: `${label}: ${text}`,
    });
    return make("li", styled("div", "row", take, inside ? toggle : ""), inner.length ? list(inner) : "");
  });
  return make("ol", ...items);
}

byId("idea-back").onclick = () => go(outline.back);
byId("idea-next").onclick = () => go(outline.next);
onArrows(byId("idea"), (isForward) => go(isForward ? outline.next : outline.back));
