// The Play view. The library's session decides all that happens in the game.

import { Board } from "./board.js";
import { button, byId, counted, enable, find, grouped, isShortcut, make, showPicture, styled } from "./dom.js";
import { MOST_GAMES, keepGame, otherGames, savedGame } from "./games.js";
import { Hand } from "./hand.js";
import { Thinker, library } from "./library.js";
import { describe, withKeptNames } from "./link.js";
import { browserStore, hasCoach, keepCoach } from "./storage.js";

/** @type {Record<string, string>} */
const COMMAND_KEYS = { u: "undo", r: "redo", h: "hint", "?": "hint" };
/** About so many letters fit under a phone's board, where each peg's name leaves room for " goal". */
const NARROW_LETTERS = 33;

const hand = new Hand(byId("play-board"), (peg) => act(() => game.touch(peg)));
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
  showGames();
}

function load(greeting = "") {
  thinker.interrupt();
  game?.free();
  stored = savedGame(link);
  game = new library.Play(fragment, stored, coach.checked);
  game.say(greeting);
  showMap();
  refresh();
}

/** Takes up the game as another tab has left it, and says whether there was need to. */
function catchUp() {
  if ([stored, ""].includes(savedGame(link))) return false;
  load("This game went on in another tab, and this is where it stands.");
  return true;
}

/** @param {() => boolean} action Says whether the game has changed. It is dropped if it was meant for a stale board. */
function act(action) {
  if (catchUp()) return;
  if (action()) {
    keepGame(link, (stored = game.save()));
    showMap();
  }
  refresh();
}

function showPuzzle() {
  const { goal, goalPeg, restriction } = state;
  byId("aim").textContent = goalPeg === null ? "Make the board look like the goal." : `Move every disk to ${goal.names[goalPeg]}.`;
  byId("restriction").textContent = restriction;
  byId("goal").hidden = goalPeg !== null || !goal.colours.length;
  byId("play-board").classList.toggle("crowded", goal.names.length * Math.max(...goal.names.map((name) => name.length + 5)) > NARROW_LETTERS);
  goalBoard.show(goal, { milliseconds: 0 });
  map.hidden = !game.graph();
}

function showGames() {
  const games = otherGames(link).map(({ link, moves, isWon }) => {
    const named = withKeptNames(link);
    const choice = button(describe(named).title, () => {
      visit(named);
      scrollTo(0, 0);
    });
    choice.append(" ", styled("span", "quiet", `${isWon ? "won in " : ""}${counted(moves, "move")}`));
    return make("li", choice);
  });
  byId("games").hidden = !games.length;
  byId("game-list").replaceChildren(...games);
}

/**
 * @param {string} words
 * @param {"" | "refused" | "won"} kind
 */
function say(words, kind = "") {
  // A screen reader would say it again.
  if (byId("said").textContent !== words) byId("said").textContent = words;
  byId("said").className = kind;
  byId("how").hidden = Boolean(words);
}

function refresh() {
  state = JSON.parse(game.state());
  const { best, isWon, canUndo, canRedo } = state;
  hand.showGame(state);
  const commands = { undo: canUndo, redo: canRedo, hint: !isWon, restart: state.moves > 0, afresh: canUndo || canRedo };
  Object.entries(commands).forEach(([id, isOn]) => enable(byId(id), isOn));
  byId("afresh").classList.toggle("offered", isWon && canUndo);
  byId("more").hidden = !isWon;
  byId("unsaved").hidden = !browserStore.isRefusing;
  const target = best ? `${best.isProven ? "shortest" : "best known"} ${grouped(best.moves)}` : "shortest unknown";
  byId("score").textContent = `Moves ${state.moves} · ${state.isSearching ? "searching…" : target}`;
  say(state.said, isWon ? "won" : state.isRefusal ? "refused" : "");
  byId("remark").textContent = state.remark;
  consult();
}

function showMap() {
  if (map.open) showPicture(byId("play-graph"), game.graph() ?? null);
}

async function consult() {
  const position = game.question();
  if (position === undefined || thinker.isBusy) return;
  try {
    const answer = JSON.stringify(await thinker.ask("answer", fragment, position));
    act(() => game.take(answer));
  } catch (error) {
    say(`The coach has stopped: ${error}.`, "refused");
  }
}

/** @param {string} name */
function command(name) {
  if (byId(name).ariaDisabled === "true") return;
  const isLoss = name === "afresh" && !state.isWon;
  if (!isLoss || confirm("Give up this game, and begin a new one? That cannot be undone.")) act(() => game.command(name));
}

for (const name of ["undo", "redo", "hint", "restart", "afresh"]) byId(name).onclick = () => command(name);
byId("most-games").textContent = String(MOST_GAMES);
map.ontoggle = showMap;
coach.checked = hasCoach();
coach.onchange = () => {
  keepCoach(coach.checked);
  game.setCoach(coach.checked);
  refresh();
};
document.addEventListener("keydown", (event) => {
  const name = COMMAND_KEYS[event.key.toLowerCase()];
  if (name && !byId("play").hidden && isShortcut(event) && !event.defaultPrevented) command(name);
});
window.addEventListener("storage", () => {
  if (byId("play").hidden) return;
  catchUp();
  showGames();
});
