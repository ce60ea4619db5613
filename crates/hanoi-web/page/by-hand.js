// The first chapter: small towers, solved by hand. Nothing here touches the saved game.

import { byId, counted, enable } from "./dom.js";
import { HOW_TO_MOVE, Hand } from "./hand.js";
import { library } from "./library.js";

const hand = new Hand(byId("hand-board"), (from, to) => refresh(game.play(from, to)), say);
const coach = new library.Coach();

/** @type {Play} */
let game;
let fragment = "";

/** @returns {Advice} */
const advice = () => JSON.parse(coach.consult(fragment, game.save()));

/**
 * @param {string} newFragment
 * @param {number} most The disks of the last tower.
 * @param {(disks: number) => void} onward Goes to a taller tower, or past the last.
 */
export function open(newFragment, most, onward) {
  if (newFragment === fragment) return;
  game?.free();
  [fragment, game] = [newFragment, new library.Play(newFragment, "")];
  const disks = refresh(HOW_TO_MOVE);
  byId("hand-more").textContent = disks < most ? `Now ${counted(disks + 1, "disk")}` : "On to the idea";
  byId("hand-more").onclick = () => onward(disks + 1);
}

/** @param {string} words */
function say(words, kind = "") {
  Object.assign(byId("hand-said"), { textContent: words, className: `words said ${kind}` });
}

/**
 * @param {string} words
 * @returns The number of disks.
 */
function refresh(words) {
  /** @type {GameState} */
  const state = JSON.parse(game.state());
  const disks = state.board.colours.length;
  hand.show(state, { pegs: [[], [], ["goal"]], disks });
  enable(byId("hand-undo"), state.canUndo);
  enable(byId("hand-restart"), state.moves > 0);
  byId("hand-undo").hidden = byId("hand-hint").hidden = state.isWon;
  byId("hand-more").hidden = !state.isWon;
  if (!state.isWon) {
    say(words);
    return disks;
  }
  const { best } = advice();
  const comparison = best === String(state.moves) ? ", the fewest possible" : `; it can be done in ${best}`;
  say(`Solved in ${counted(state.moves, "move")}${comparison}. ${library.praise(disks)}`, "won");
  byId("hand-more").focus();
  return disks;
}

byId("hand-undo").onclick = () => game.undo() && refresh("Undone.");
byId("hand-restart").onclick = () => game.restart() && refresh(HOW_TO_MOVE);
byId("hand-hint").onclick = () => {
  const { next } = advice();
  if (next) refresh(game.hint(...next));
};
