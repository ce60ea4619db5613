// The user's own text, with line numbers and with what each part of it was taken for.

/** @import { Checked, TextPart } from "#library" */
import { button, byId, make, markCurrent, styled } from "../parts/dom.js";

/** The most parts (`TextPart`s) that are drawn at a time. */
const WINDOW_PARTS = 1000;
/** The most blank lines in a row that are shown. */
const MOST_BLANK = 2;

const view = byId("marked");

/** @type {TextPart[]} */
let parts = [];
/** @type {Checked} */
let report;
/** @type {(part: TextPart) => boolean} */
let isFault;
/** @type {Map<number, HTMLElement>} The parts on show, by their index. */
let shown = new Map();
/** The number of the move that the board shows. */
let current = 0;

/** @type {(part: TextPart, move: number) => boolean} */
const isMove = ([, , , , , place], move) => place !== undefined && place[0] === report.list && place[1] === move;

/**
 * @param {Checked} newReport
 * @param {(list: number, move: number) => void} onMove A move has been clicked.
 * @param {(part: TextPart) => void} onFault The fault has.
 */
export function show(newReport, onMove, onFault) {
  [report, parts, current, shown] = [newReport, newReport.parts, 0, new Map()];
  const { illegalMove, unreadableLine, list, verdict } = report;
  const isNarrowed = parts.some(([line, , , role]) => line === unreadableLine && role === "unreadable");
  isFault = (part) =>
    (part[0] === unreadableLine && (part[3] === "unreadable" || !isNarrowed)) ||
    (illegalMove !== undefined && isMove(part, illegalMove));
  const isOwn = (/** @type {TextPart} */ part) => part[5] !== undefined && part[5][0] === list;
  const places = [
    parts.findIndex(isFault),
    verdict === "unfinished" ? parts.findLastIndex(isOwn) : parts.findIndex(isOwn),
    0,
  ];
  view.style.setProperty("--digits", String(String(parts.at(-1)?.[0]).length));
  view.onclick = ({ target }) => {
    const part = target instanceof HTMLElement && parts[Number(target.dataset.part)];
    if (part && isFault(part)) onFault(part);
    else if (part && part[5]) onMove(...part[5]);
  };
  reveal(places.find((index) => index >= 0) ?? 0);
}

/** The first part that is marked as the fault, if there is one. */
export const fault = () => parts.find(isFault);

/**
 * @param {TextPart} part
 * @param {string} text The whole text.
 * @returns The index of the part's first character.
 */
export function startOf(part, text) {
  let end = text.split("\n", part[0] - 1).reduce((sum, line) => sum + line.length + 1, 0);
  for (const [line, , own] of parts.slice(0, parts.indexOf(part))) {
    if (line === part[0]) end = Math.max(end, text.indexOf(own, end) + own.length);
  }
  return Math.max(end, text.indexOf(part[2], end));
}

/**
 * Marks the move that the board shows.
 * @param {number} move
 * @param {boolean} scrolls
 */
export function follow(move, scrolls) {
  current = move;
  const index = scrolls ? parts.findIndex((part) => isMove(part, move)) : -1;
  if (index >= 0) reveal(index);
  shown.forEach((element, index) => markCurrent(element, isMove(parts[index], move)));
}

/**
 * Scrolls the text to a part, and leaves the page where it is.
 * @param {number} index
 */
function reveal(index) {
  const isNew = !shown.has(index);
  if (isNew) draw(Math.max(0, index - WINDOW_PARTS / 2));
  const { offsetTop: top = 0, offsetHeight: height = 0 } = shown.get(index) ?? {};
  if (isNew || top < view.scrollTop || top + height > view.scrollTop + view.clientHeight)
    view.scrollTop = top - view.clientHeight / 2;
}

/** @param {number} first */
function draw(first) {
  const end = Math.min(parts.length, first + WINDOW_PARTS);
  const rows =
    first > 0 ? [/** @type {HTMLElement} */ (button("Show what comes before", () => reveal(first - 1)))] : [];
  /** @param {number} line */
  const addRow = (line) => {
    const row = styled("span", "parts");
    rows.push(styled("div", "line", styled("span", "number", String(line)), row));
    return row;
  };
  let [row, latest] = [make("span"), (parts[first]?.[0] ?? 0) - 1];
  // Why something was set aside on this line, and on the line before.
  let [reason, lastReason] = ["", ""];
  shown = new Map();
  for (let index = first; index < end; index++) {
    const [line, indent, , , why] = parts[index];
    for (let blank = Math.max(latest + 1, line - MOST_BLANK); blank < line; blank++) addRow(blank);
    if (line !== latest) [row, latest] = [addRow(line), line];
    row.append(indent, mark(index));
    reason ||= why ?? "";
    if (parts[index + 1]?.[0] === line) continue;
    // Consecutive lines with the same reason show it once.
    if (reason && reason !== lastReason) row.append(styled("span", "why", `← it ${reason}`));
    [lastReason, reason] = [reason, ""];
  }
  if (end < parts.length) rows.push(button("Show what comes after", () => reveal(end)));
  view.replaceChildren(...rows);
}

/** @param {number} index */
function mark(index) {
  const [, , text, role, why, place] = parts[index];
  const element = styled(
    "span",
    isFault(parts[index])
      ? "fault"
      : !place || place[0] !== report.list
        ? role
        : place[1] > report.moves
          ? "later"
          : "move",
    text,
  );
  if (why) element.title = `Set aside: it ${why}.`;
  if (isFault(parts[index]) || (place && (place[0] === report.list || role !== "board")))
    element.dataset.part = String(index);
  markCurrent(element, isMove(parts[index], current));
  shown.set(index, element);
  return element;
}
