import { Board } from "./board.js";
import { byId, enable, find, grouped, isShortcut, showPicture } from "./dom.js";
import { Thinker, library } from "./library.js";
import { storedGame, storeGame } from "./storage.js";

const RULE_WORDS = new Map([
  ["classic", ""],
  ["adjacent", " Only to a neighbouring peg."],
  ["cyclic", " Only one peg to the right, or from the last to the first."],
  ["star", " Only to or from the first peg."],
]);
/** @type {Record<string, string>} */
const COMMAND_KEYS = { u: "undo", r: "redo", h: "hint", "?": "hint" };
/** A pointer that moves less than this taps. */
const DRAG_PIXELS = 6;

const board = new Board(byId("play-board"), "button");
const goalBoard = new Board(byId("goal-board"));
const coach = find("#coach", HTMLInputElement);
const thinker = new Thinker();

/** @type {Play} */
let game;
/** @type {GameState} */
let state;
/** @type {Advice | null} The latest, which may be for an earlier position. */
let advice = null;
let fragment = "";
let wantsHint = false;
/** @type {number | null} */
let liftedFrom = null;
/** @type {{x: number, y: number, isDrag: boolean} | null} */
let press = null;

/**
 * @param {string} newFragment
 * @param {Link} link
 */
export function open(newFragment, link) {
  if (newFragment === fragment) return;
  thinker.interrupt();
  game?.free();
  [fragment, advice, game] = [newFragment, null, new library.Play(newFragment, storedGame())];
  state = JSON.parse(game.state());
  const rules = RULE_WORDS.get(link.rules) ?? ` Only these moves: ${link.rules}.`;
  const goal = state.goalPeg === null ? "Reach the goal below." : `Move every disk to ${state.goal.names[state.goalPeg]}.`;
  byId("aim").textContent = `${goal} Never put a disk on a smaller one.${rules}`;
  byId("goal").hidden = state.goalPeg !== null || !state.goal.colours.length;
  goalBoard.show(state.goal, { milliseconds: 0 });
  refresh("Drag a disk, tap two pegs, or press 1,\u00a02,\u00a03.");
}

/**
 * @param {string} words
 * @param {"" | "refused" | "won"} kind
 */
function say(words, kind = "") {
  Object.assign(byId("said"), { textContent: words, className: kind });
}

const liftedDisk = () => (liftedFrom === null ? 0 : (state.board.stacks[liftedFrom].at(-1) ?? 0));

/** @param {string} words */
function refresh(words) {
  state = JSON.parse(game.state());
  [liftedFrom, wantsHint] = [null, false];
  board.show(state.board);
  enable(byId("undo"), state.canUndo);
  enable(byId("redo"), state.canRedo);
  enable(byId("hint"), !state.isWon);
  enable(byId("restart"), state.moves > 0);
  byId("more").hidden = !state.isWon;
  byId("remark").textContent = "";
  say(words);
  showScore();
  consult();
}

/** @param {string} words */
function changed(words) {
  storeGame(game.save());
  refresh(words);
}

function showScore() {
  const best = advice?.best ? `${advice.isProven ? "shortest" : "best known"} ${grouped(advice.best)}` : "";
  byId("score").textContent = `Moves ${state.moves} · ${advice ? best || "shortest unknown" : "searching…"}`;
}

/** Asks about the position, or about a later one if it changes meanwhile. */
async function consult() {
  if (thinker.isBusy) return;
  const save = game.save();
  try {
    advice = await thinker.ask("consult", fragment, save);
  } catch (error) {
    return say(`The coach has stopped: ${error}.`, "refused");
  }
  showScore();
  if (save !== game.save()) return consult();
  byId("map").hidden = !advice.graph;
  showPicture(byId("play-graph"), advice.graph);
  byId("remark").textContent = (coach.checked && !state.isWon && advice.remark) || "";
  if (state.isWon) say(advice.summary, "won");
  else if (wantsHint && advice.next) changed(game.hint(...advice.next));
  else if (wantsHint) say("This puzzle is too large for a hint.", "refused");
}

/**
 * Lifts from a peg, or drops on it.
 * @param {number} peg
 */
function touch(peg) {
  if (state.isWon) return;
  const from = liftedFrom;
  liftedFrom = from === null && state.board.stacks[peg].length ? peg : null;
  if (from === null) {
    say(liftedFrom === null ? `There is no disk on ${state.board.names[peg]}.` : `Disk ${liftedDisk()} is lifted.`);
  } else if (from === peg) {
    say("Put back.");
  } else {
    try {
      return changed(game.play(from, peg));
    } catch (rule) {
      say(`Illegal: ${rule}.`, "refused");
    }
  }
  byId("remark").textContent = "";
  board.show(state.board, { lifted: liftedDisk() });
}

/** @type {Record<string, () => unknown>} */
const commands = {
  undo: () => game.undo() && changed("Undone."),
  redo: () => game.redo() && changed("Redone."),
  restart: () => game.restart() && changed("Back at the start. Undo returns to your game."),
  hint() {
    if (state.isWon) return;
    wantsHint = true;
    say("Searching…");
    consult();
  },
};
Object.entries(commands).forEach(([id, command]) => byId(id).addEventListener("click", command));
coach.addEventListener("change", consult);

board.element.addEventListener("pointerdown", (event) => {
  if (event.button !== 0) return;
  touch(board.pegUnder(event));
  press = liftedFrom === null ? null : { x: event.clientX, y: event.clientY, isDrag: false };
  board.element.setPointerCapture(event.pointerId);
});
board.element.addEventListener("pointermove", (event) => {
  if (!press || !liftedDisk()) return;
  press.isDrag ||= Math.hypot(event.clientX - press.x, event.clientY - press.y) > DRAG_PIXELS;
  if (press.isDrag) board.drag(liftedDisk(), event);
});
board.element.addEventListener("pointerup", (event) => {
  if (press?.isDrag && liftedFrom !== null) touch(board.pegUnder(event));
  press = null;
});
board.element.addEventListener("pointercancel", () => {
  if (press && liftedFrom !== null) touch(liftedFrom);
  press = null;
});
// A click without a pointer comes from the keyboard or a screen reader.
board.element.addEventListener("click", (event) => {
  const peg = board.pegs.findIndex((peg) => event.target instanceof Node && peg.contains(event.target));
  if (event.detail === 0 && peg >= 0) touch(peg);
});

document.addEventListener("keydown", (event) => {
  if (byId("play").hidden || !isShortcut(event)) return;
  const key = event.key.toLowerCase();
  const peg = key.length === 1 ? Math.max("123456789".indexOf(key), "abcdefghijklmnopqrstuvwxyz".indexOf(key)) : -1;
  const focused = board.pegs.findIndex((peg) => peg === document.activeElement);
  if (peg >= 0 && peg < board.pegs.length) touch(peg);
  else if (key === "arrowleft") board.pegs.at(Math.max(focused, 0) - 1)?.focus();
  else if (key === "arrowright") board.pegs[(focused + 1) % board.pegs.length].focus();
  else if (key === "escape" && liftedFrom !== null) touch(liftedFrom);
  else commands[COMMAND_KEYS[key]]?.();
});
