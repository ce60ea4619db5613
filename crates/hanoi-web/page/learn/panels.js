// What stands beside the board: the code, the call stack, the call tree and the counter.

/** @import { CallNode, CodeLine, Counter, Frame } from "#library" */
import { button, byId, coloured, counted, make, markCurrent, refill, styled } from "../parts/dom.js";

const ROLES = ["source", "spare", "target"];
// In rem: a frame of the stack, and the narrowest leaf of the tree for pegs of one letter.
const FRAME_HEIGHT = 2.4;
const LEAF_WIDTH = 3.05;
const LETTER_WIDTH = 1.15;
const MOST_LEVELS = 4;
/** Longer names are cut short. */
const NAME_LETTERS = 6;
/** A longer counter is a row of plain digits. */
const MOST_LABELLED_DIGITS = 8;

const rem = () => parseFloat(getComputedStyle(document.documentElement).fontSize);

/** @param {string} name */
const clipped = (name) =>
  [...name].length > NAME_LETTERS ? `${[...name].slice(0, NAME_LETTERS - 1).join("")}…` : name;

/**
 * A line of code, after the number of its step. It keeps its indentation where it wraps.
 * @param {number | undefined} step
 * @param {(string | Node)[]} parts
 * @param {string} start The line's first characters.
 */
export function codeRow(step, parts, start) {
  const text = styled("code", "text", ...parts);
  text.style.setProperty("--indent", String(start.length - start.trimStart().length));
  const row = make("li", text);
  if (step) row.dataset.step = String(step);
  return row;
}

/**
 * @param {HTMLElement} list
 * @param {CodeLine[]} code
 */
export function markLines(list, code) {
  [...list.children].forEach((row, index) => {
    markCurrent(row, code[index]?.isRunning ?? false);
    row.removeAttribute("data-note");
    if (code[index]?.note) row.setAttribute("data-note", code[index].note);
  });
}

/** @param {CodeLine[]} code */
export function showCode(code) {
  const list = byId("code");
  // Rows that stay keep what has been selected in them.
  if (list.textContent !== code.map(({ text }) => text).join("")) {
    list.replaceChildren(...code.map(({ text, step }) => codeRow(step, coloured(text), text)));
    list.style.setProperty("--columns", String(Math.max(...code.map(({ text }) => text.length))));
  }
  markLines(list, code);
}

/** @param {Frame[]} stack */
export function showStack(stack) {
  const list = byId("stack");
  const room = Math.max(2, Math.floor(list.clientHeight / (FRAME_HEIGHT * rem())));
  const hidden = stack.length > room ? stack.length - room + 1 : 0;
  const frames = stack.slice(hidden).map(({ disks, pegs, doing }, index, shown) => {
    const names = pegs.flatMap((name, role) => [", ", styled("span", ROLES[role], clipped(name))]);
    const frame = make("li", make("code", `hanoi(${disks}`, ...names, ")"), styled("span", "doing", doing));
    markCurrent(frame, index === shown.length - 1);
    return frame;
  });
  const note = hidden ? `${hidden} earlier calls wait` : stack.length ? "" : "No call has begun.";
  list.replaceChildren(...(note ? [styled("li", "note", note)] : []), ...frames);
}

/**
 * Gives the stack the width that these names need.
 * @param {string[]} names
 * @returns The levels of the tree whose leaves then fit side by side.
 */
export function makeRoom(names) {
  const letters = Math.max(...names.map((name) => [...clipped(name)].length));
  byId("stack-card").style.setProperty("--letters", String(letters));
  const leaves = byId("tree").clientWidth / (rem() * (LEAF_WIDTH + LETTER_WIDTH * (letters - 1)));
  return Math.max(1, Math.min(MOST_LEVELS, Math.floor(Math.log2(leaves)) + 1));
}

/**
 * @param {CallNode} node
 * @returns {HTMLElement}
 */
function branch({ disks, pegs, progress, inner }) {
  const [source, spare, target] = pegs.map(clipped);
  const label = disks
    ? [make("b", `n=${disks}`), make("span", `${source}→${target}`), " ", make("span", `via ${spare}`)]
    : ["0"];
  const kind = disks === 0 ? "empty" : inner.length ? "" : "folded";
  const below = inner.length ? [styled("div", "inner", ...inner.map(branch))] : [];
  return styled("div", `branch ${progress}`, styled("div", `call ${kind}`, ...label), ...below);
}

/**
 * @param {CallNode} tree
 * @param {number} disks The whole tower's.
 */
export function showTree(tree, disks) {
  byId("tree").replaceChildren(branch(tree));
  byId("tree").ariaLabel =
    `The calls that move ${counted(tree.disks, "disk")}. The call stack names those that are open.`;
  byId("tree-note").textContent = tree.disks < disks ? `inside ${counted(disks - tree.disks, "outer call")}` : "";
}

/**
 * @param {Counter} counter
 * @param {() => void} addOne
 */
export function showCounter({ digits, remark }, addOne) {
  // The lowest 1 is the digit that has just turned, and the lowest 0 the one that will.
  const [turned, next] = [digits.lastIndexOf("1"), digits.lastIndexOf("0")];
  /** @type {(digit: string, index: number) => Node} */
  const plain = (digit, index) => make(index === turned ? "mark" : "span", digit);
  /** @type {(digit: string, index: number) => Node} */
  const labelled = (digit, index) => {
    const missed = next < 0 ? "Every digit is 1, so the counting is over." : "Not that one. Look for the rightmost 0.";
    const cell = button("", () => (index === next ? addOne() : (byId("counter-remark").textContent = missed)));
    cell.append(plain(digit, index), make("small", `disk ${digits.length - index}`));
    return Object.assign(cell, { id: `digit-${index}` });
  };
  refill(byId("counter"), [...digits].map(digits.length > MOST_LABELLED_DIGITS ? plain : labelled));
  byId("counter-remark").textContent = remark;
}
