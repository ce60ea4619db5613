// The Play view. The library's session decides all that happens in the game.

/** @import { GameState, Link } from "#library" */
import { Play } from "#library";

import { games, store } from "../kept.js";
import { Board } from "../parts/board.js";
import { byId, enable, find, grouped, isShortcut, make, showPicture } from "../parts/dom.js";
import { Hand } from "../parts/hand.js";
import { Thinker } from "../parts/thinker.js";
import { SHELF } from "../state/games.js";
import { SETTINGS_KEY } from "../state/store.js";
import { showGames } from "./game-list.js";

/** @type {Record<string, string>} */
const COMMAND_KEYS = { u: "undo", r: "redo", h: "hint", "?": "hint" };
/** About how many letters fit under a phone's board. Each peg takes its name and 5 more, for " goal". */
const NARROW_LETTERS = 33;

const hand = new Hand(
  byId("play-board"),
  (peg) => act(() => game.touch(peg)),
  (key) => game.pegOfKey(key),
);
const goalBoard = new Board(byId("goal-board"));
const coach = find("#coach", HTMLInputElement);
const map = find("#map", HTMLDetailsElement);
const thinker = new Thinker();

/** @type {Play} */
let game;
/** @type {GameState} */
let state;
/** @type {Link} */
let link;
/** @type {(link: Link) => void} */
let visit;
let fragment = "";
/** The stored game of this puzzle, as this tab last read or wrote it. */
let stored = "";

/**
 * @param {string} newFragment The link's puzzle alone.
 * @param {Link} newLink
 * @param {(link: Link) => void} goTo
 */
export function open(newFragment, newLink, goTo) {
  [link, visit] = [newLink, goTo];
  if (newFragment === fragment) {
    catchUp();
  } else {
    fragment = newFragment;
    load();
    showPuzzle();
  }
  showGames(link, visit);
}

function load(greeting = "") {
  thinker.interrupt();
  game?.free();
  stored = games.saveOf(link);
  game = new Play(fragment, stored, coach.checked);
  game.say(greeting);
  showMap();
  refresh();
}

/** Takes up the game as another tab has left it, and says whether there was need to. */
function catchUp() {
  if ([stored, ""].includes(games.saveOf(link))) return false;
  load("This game went on in another tab, and this is where it stands.");
  return true;
}

/** @param {() => boolean} action Says whether the game has changed. It is dropped if it was meant for a stale board. */
function act(action) {
  if (catchUp()) return;
  if (action()) {
    games.keep(link, (stored = game.save()));
    showMap();
  }
  refresh();
}

function showPuzzle() {
  const { goal, goalPeg, restriction = "", keys } = state;
  byId("aim").textContent =
    goalPeg === undefined ? "Make the board look like the goal." : `Move every disk to ${goal.names[goalPeg]}.`;
  byId("restriction").textContent = restriction;
  byId("goal").hidden = goalPeg !== undefined || !goal.colours.length;
  byId("play-board").classList.toggle(
    "crowded",
    goal.names.length * Math.max(...goal.names.map((name) => name.length + 5)) > NARROW_LETTERS,
  );
  // A peg that is named U or R takes that key.
  const commands = [
    ["U", "undoes"],
    ["R", "redoes"],
    ["?", "hints"],
  ].filter(([key]) => game.pegOfKey(key) === undefined);
  const help = commands.flatMap(([key, does]) => ["; ", make("kbd", key), ` ${does}`]);
  byId("keys").replaceChildren(`Keys: ${keys ?? "the arrows and Enter"} lift and drop`, ...help, ".");
  goalBoard.show(goal, { milliseconds: 0 });
  map.hidden = !game.graph();
}

/**
 * @param {string} words
 * @param {"" | "refused" | "won"} kind
 */
function say(words, kind = "") {
  // Set the text only if it has changed, or a screen reader would say it again.
  if (byId("said").textContent !== words) byId("said").textContent = words;
  byId("said").className = kind;
  byId("how").hidden = Boolean(words);
}

function refresh() {
  state = game.state();
  const { best, isWon, canUndo, canRedo } = state;
  hand.showGame(state);
  const commands = {
    undo: canUndo,
    redo: canRedo,
    hint: !state.isAtGoal,
    restart: state.moves > 0,
    afresh: canUndo || canRedo,
  };
  Object.entries(commands).forEach(([id, isOn]) => enable(byId(id), isOn));
  byId("afresh").classList.toggle("offered", isWon && canUndo);
  byId("more").hidden = !isWon;

  const target = best ? `${best[1] ? "shortest" : "best known"} ${grouped(best[0])}` : "shortest unknown";
  byId("score").textContent = `Moves ${state.moves} · ${state.isSearching ? "searching…" : target}`;
  say(state.said, isWon ? "won" : state.isRefusal ? "refused" : "");
  byId("remark").textContent = state.remark ?? "";
  consult();
}

function showMap() {
  if (map.open) showPicture(byId("play-graph"), game.graph());
}

async function consult() {
  const position = game.question();
  if (position === undefined || thinker.isBusy) return;
  try {
    const answer = await thinker.ask("answer", fragment, position);
    act(() => game.take(answer));
  } catch (error) {
    say(`The coach has stopped: ${error}.`, "refused");
  }
}

/** @param {string} name */
function command(name) {
  if (byId(name).ariaDisabled === "true") return;
  const isLoss = name === "afresh" && !state.isWon;
  if (!isLoss || confirm("Give up this game, and begin a new one? That cannot be undone."))
    act(() => game.command(name));
}

for (const name of ["undo", "redo", "hint", "restart", "afresh"]) byId(name).onclick = () => command(name);

map.ontoggle = showMap;
coach.checked = store.object(SETTINGS_KEY).coach !== false;
coach.onchange = () => {
  store.update(SETTINGS_KEY, { coach: coach.checked });
  game.setCoach(coach.checked);
  refresh();
};
document.addEventListener("keydown", (event) => {
  const name = COMMAND_KEYS[event.key.toLowerCase()];
  if (name && !byId("play").hidden && isShortcut(event) && !event.defaultPrevented) command(name);
});
window.addEventListener("storage", ({ key }) => {
  if (byId("play").hidden || !key?.startsWith(SHELF)) return;
  catchUp();
  showGames(link, visit);
});
