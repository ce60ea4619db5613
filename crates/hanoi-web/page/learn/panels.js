// What stands beside the board: the code, the call stack, the call tree and the counter.

/** @import { CallNode, CodeLine, Counter, Moment, OpenCall } from "#library" */
import { button, byId, coloured, counted, make, markCurrent, refill, styled } from "../parts/dom.js";

const ROLES = ["source", "spare", "target"];
// In rem: the height of a stack frame, the width of a tree's leaf, and what each further letter adds to it.
const FRAME_HEIGHT = 2.4;
const LEAF_WIDTH = 3.05;
const LETTER_WIDTH = 1.15;
const MOST_LEVELS = 4;
/** The most letters of a name or a value that are shown. */
const NAME_LETTERS = 6;
/** The most digits that get a button and a disk's label. A longer counter is plain digits. */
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
  // Rebuild the rows only if the code has changed, so that selected text stays selected.
  if (list.textContent !== code.map(({ text }) => text).join("")) {
    list.replaceChildren(...code.map(({ text, step }) => codeRow(step, coloured(text), text)));
    list.style.setProperty("--columns", String(Math.max(...code.map(({ text }) => text.length))));
  }
  markLines(list, code);
}

/**
 * @param {OpenCall[]} stack
 * @param {boolean} hasNames Whether each value has its parameter's name.
 */
export function showStack(stack, hasNames) {
  const list = byId("stack");
  const room = Math.max(2, Math.floor(list.clientHeight / (FRAME_HEIGHT * rem())));
  const hidden = stack.length > room ? stack.length - room + 1 : 0;
  const frames = stack.slice(hidden).map(({ called, isBroken, doing }, index, shown) => {
    const values = called.arguments.flatMap(({ name, value, role = "" }, at) => [
      at === 0 ? "" : hasNames ? " " : ", ",
      styled("span", role, ...(hasNames ? [make("span", name), `=${value}`] : [clipped(value)])),
    ]);
    const state = styled("span", "doing", doing);
    const frame = hasNames
      ? make("li", make("span", make("code", called.name), " ", state), make("code", ...values))
      : make("li", make("code", `${called.name}(`, ...values, ")"), state);
    frame.classList.toggle("broken", isBroken);
    frame.title = `${frame.textContent}${isBroken ? ". This call breaks its promise." : ""}`;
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
 * A call's size and pegs, or else its name and its first values.
 * @param {CallNode["called"]} called
 */
function label({ name, arguments: all }) {
  const [size, source, spare, target] = ["disks", ...ROLES].map((role) => all.find((own) => own.role === role));
  const title = make("b", make("span", size?.name ?? name), size ? `=${size.value}` : "");
  const others = all.filter((own) => own !== size).map(({ value }) => clipped(value));
  if (!source || !target) return [title, make("span", others.slice(0, ROLES.length).join(" "))];
  const way = make("span", `${clipped(source.value)}→${clipped(target.value)}`);
  return [title, way, ...(spare ? [" ", make("span", `via ${clipped(spare.value)}`)] : [])];
}

/**
 * @param {CallNode} node
 * @returns {HTMLElement}
 */
function branch({ called, progress, isBroken, isEmpty, isFolded, inner }) {
  const kind = `${isEmpty ? "empty" : isFolded ? "folded" : ""} ${isBroken ? "broken" : ""}`;
  const below = inner.length ? [styled("div", "inner", ...inner.map(branch))] : [];
  return styled(
    "div",
    `branch ${progress}`,
    styled("div", `call ${kind}`, ...(isEmpty ? ["0"] : label(called))),
    ...below,
  );
}

/** @param {Moment["tree"]} tree */
export function showTree(tree) {
  const [top, outer] = tree ?? [];
  byId("tree").replaceChildren(top ? branch(top) : "");
  byId("tree").ariaLabel = "The calls, each under its caller. The call stack names those that are open.";
  byId("tree-note").textContent = outer ? `inside ${counted(outer, "outer call")}` : "";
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
