// The stored games, one for each puzzle. Each is on a shelf, under its puzzle. The last that was played
// also has a key of its own, which is all that earlier releases read and write.

import { notify } from "./dom.js";
import { library } from "./library.js";
import { browserStore as store } from "./storage.js";

export const MOST_GAMES = 50;
const LAST_KEY = "hanoi.game";
const SHELF = "hanoi.shelf.1:";

/** @typedef {SavedGame & {save: string}} Stored */

/** @type {Stored | null} Spares opening one save again and again. */
let latest = null;

/** @param {Link} link */
const shelfKey = ({ disks, pegs, rules, from, to }) => SHELF + [disks, pegs, rules, from, to].join("/");

/**
 * A save that cannot be opened is moved to where nothing overwrites it.
 * @param {string} key
 * @returns {Stored | null}
 */
function open(key) {
  if (!store.get(key)) return null;
  const save = key === LAST_KEY ? store.get(key) : String(store.object(key).save);
  try {
    return (latest = save === latest?.save ? latest : { ...JSON.parse(library.Play.about(save)), save });
  } catch (reason) {
    store.set(`${LAST_KEY}.unopened${key === LAST_KEY ? "" : `:${key}`}`, store.get(key));
    store.set(key, "");
    notify(`A stored game cannot be opened: ${reason}.`);
    return null;
  }
}

/** The keys on the shelf, the latest first. */
function shelf() {
  const dated = store.keys().flatMap((key) => (key.startsWith(SHELF) && store.get(key) ? [{ key, at: store.object(key).at }] : []));
  return dated.sort((one, other) => other.at - one.at).map(({ key }) => key);
}

export const lastGame = () => open(LAST_KEY);

/**
 * @param {Link} link
 * @returns The save of its puzzle, or nothing.
 */
export function savedGame(link) {
  const last = lastGame();
  return (last && shelfKey(last.link) === shelfKey(link) ? last : open(shelfKey(link)))?.save ?? "";
}

/**
 * @param {Link} link
 * @returns The games of other puzzles, the latest first.
 */
export function otherGames(link) {
  const last = lastGame();
  // The last game outranks any copy on the shelf.
  const games = [last, ...shelf().filter((key) => !last || key !== shelfKey(last.link)).map(open)];
  return games.flatMap((game) => (game?.isBegun && shelfKey(game.link) !== shelfKey(link) ? [game] : []));
}

/**
 * @param {Link} link
 * @param {string} save A game of its puzzle.
 */
export function keepGame(link, save) {
  const last = lastGame();
  const isOther = last && shelfKey(last.link) !== shelfKey(link);
  if (isOther && last.save !== store.object(shelfKey(last.link)).save) shelve(last);
  const isNew = !store.get(shelfKey(link));
  store.set(LAST_KEY, save);
  shelve(lastGame());
  if (isNew) shelf().slice(MOST_GAMES).forEach((key) => store.set(key, ""));
}

/** @param {Stored | null} game */
function shelve(game) {
  if (game) store.set(shelfKey(game.link), game.isBegun ? JSON.stringify({ at: Date.now(), save: game.save }) : "");
}
