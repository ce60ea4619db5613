// The first chapter: small towers, solved by hand. Nothing here touches the saved game.

import { byId, counted, enable } from "./dom.js";
import { Hand } from "./hand.js";
import { library } from "./library.js";

const hand = new Hand(byId("hand-board"), (peg) => act(() => game.touch(peg)));
const coach = new library.Coach();

/** @type {Play} */
let game;
let fragment = "";

/**
 * @param {string} newFragment
 * @param {number} most The disks of the last tower.
 * @param {(disks: number) => void} onward Goes to a taller tower, or past the last.
 */
export function open(newFragment, most, onward) {
  if (newFragment === fragment) return;
  game?.free();
  [fragment, game] = [newFragment, new library.Play(newFragment, "", false)];
  const disks = act(() => false);
  byId("hand-more").textContent = disks < most ? `Now ${counted(disks + 1, "disk")}` : "On to the idea";
  byId("hand-more").onclick = () => onward(disks + 1);
}

/**
 * @param {() => unknown} action
 * @returns The number of disks.
 */
function act(action) {
  action();
  // These towers need no search, and so no worker.
  for (let position; (position = game.question()) !== undefined; ) game.take(coach.answer(fragment, position));
  /** @type {GameState} */
  const state = JSON.parse(game.state());
  const { moves, best, isWon } = state;
  const disks = state.board.colours.length;
  hand.showGame(state);
  enable(byId("hand-undo"), state.canUndo);
  enable(byId("hand-hint"), !isWon);
  enable(byId("hand-restart"), moves > 0);
  byId("hand-more").classList.toggle("absent", !isWon);
  const comparison = best?.moves === String(moves) ? ", the fewest possible" : `; it can be done in ${best?.moves}`;
  const words = isWon ? `Solved in ${counted(moves, "move")}${comparison}. ${library.praise(disks)}` : state.said;
  Object.assign(byId("hand-said"), { textContent: words, className: isWon ? "won" : state.isRefusal ? "refused" : "" });
  byId("hand-how").hidden = Boolean(words);
  if (isWon) byId("hand-more").focus();
  return disks;
}

for (const name of ["undo", "hint", "restart"]) byId(`hand-${name}`).onclick = () => act(() => game.command(name));
