import { Board } from "./board.js";
import { byId, enable, find, grouped, isShortcut, showPicture } from "./dom.js";
import { HOW_TO_MOVE, Hand } from "./hand.js";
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

const hand = new Hand(byId("play-board"), (from, to) => changed(game.play(from, to)), (words, kind) => {
  byId("remark").textContent = "";
  say(words, kind);
});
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
  refresh(HOW_TO_MOVE);
}

/**
 * @param {string} words
 * @param {"" | "refused" | "won"} kind
 */
function say(words, kind = "") {
  Object.assign(byId("said"), { textContent: words, className: kind });
}

/** @param {string} words */
function refresh(words) {
  state = JSON.parse(game.state());
  wantsHint = false;
  hand.show(state);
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

document.addEventListener("keydown", (event) => {
  if (byId("play").hidden || !isShortcut(event) || event.defaultPrevented) return;
  commands[COMMAND_KEYS[event.key.toLowerCase()]]?.();
});
