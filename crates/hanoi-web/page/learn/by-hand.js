// The first chapter: small towers, solved by hand. They are apart from the games of Play.

import { Coach, Play } from "#library";

import { work } from "../kept.js";
import { byId, counted, enable } from "../parts/dom.js";
import { Hand } from "../parts/hand.js";

/** What to take away from solving one, two and three disks. */
const REMARKS = [
  "One disk just moves.",
  "Disk 1 had to wait on B, so that disk 2 could move.",
  "Did you see where the others were when disk 3 moved?",
];

const hand = new Hand(
  byId("hand-board"),
  (peg) => act(() => game.touch(peg)),
  (key) => game.pegOfKey(key),
);
const coach = new Coach();

/** @type {Play} */
let game;
let disks = 0;

const fragment = () => `v=1&disks=${disks}`;

/**
 * @param {number} newDisks
 * @param {number} most The disks of the last tower.
 * @param {(disks: number) => void} onward Goes to a taller tower, or past the last.
 */
export function open(newDisks, most, onward) {
  disks = newDisks;
  game?.free();
  game = new Play(fragment(), work.game, false);
  act(() => false);
  byId("hand-more").textContent = disks < most ? `Now ${counted(disks + 1, "disk")}` : "Go on";
  byId("hand-more").onclick = () => onward(disks + 1);
}

/** @param {() => unknown} action */
function act(action) {
  action();
  // These towers need no search, and so no worker.
  for (let position; (position = game.question()) !== undefined;) game.take(coach.answer(fragment(), position));
  work.game = game.save();
  const state = game.state();
  const { moves, best, isWon } = state;
  hand.showGame(state);
  enable(byId("hand-undo"), state.canUndo);
  enable(byId("hand-hint"), !isWon);
  enable(byId("hand-restart"), moves > 0);
  byId("hand-more").classList.toggle("absent", !isWon);
  const comparison = best?.[0] === String(moves) ? ", the fewest possible" : `; it can be done in ${best?.[0]}`;
  const words = isWon ? `Solved in ${counted(moves, "move")}${comparison}. ${REMARKS[disks - 1]}` : state.said;
  Object.assign(byId("hand-said"), { textContent: words, className: isWon ? "won" : state.isRefusal ? "refused" : "" });
  byId("hand-how").hidden = Boolean(words);
  if (isWon) byId("hand-more").focus();
}

for (const name of ["undo", "hint", "restart"]) byId(`hand-${name}`).onclick = () => act(() => game.command(name));
