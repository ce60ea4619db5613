/** @import { Link, SavedGame } from "#library" */
/** @import { Store } from "./store.js" */
import { Play } from "#library";

import { fragmentOf, storedLink } from "./link.js";

/** The prefix of the storage keys of saved games, which together are "the shelf". */
export const SHELF = "hanoi.shelf.1:";
/** Where a game that cannot be opened goes, so that nothing overwrites it. */
export const UNOPENED = "hanoi.game.unopened";

/** @typedef {SavedGame & { save: string, at: number }} Shelved Its link has its own names for the pegs. */

/** @param {Link} link */
export const shelfKey = ({ disks, pegs, rules, from, to }) => SHELF + [disks, pegs, rules, from, to].join("/");

/** The stored games, one for each puzzle, each with its names for the pegs. Only the user deletes one. */
export class Games {
  /** @type {Map<string, { stored: string, game: Shelved }>} Spares replaying a save that has not changed. */
  #opened = new Map();
  #store;
  #complain;

  /**
   * @param {Store} store
   * @param {(words: string) => void} complain
   */
  constructor(store, complain) {
    this.#store = store;
    this.#complain = complain;
  }

  /** The latest first. Some are not begun, and only hold names. */
  all() {
    const keys = this.#store.keys().filter((key) => key.startsWith(SHELF));
    return keys.flatMap((key) => this.#open(key) ?? []).sort((one, other) => other.at - one.at);
  }

  /**
   * @param {Link} link
   * @returns The games of other puzzles, the latest first.
   */
  others(link) {
    return this.all().filter((game) => game.isBegun && shelfKey(game.link) !== shelfKey(link));
  }

  /**
   * @param {Link} link
   * @returns The save of its puzzle's game, or nothing.
   */
  saveOf(link) {
    const game = this.#open(shelfKey(link));
    return game?.isBegun ? game.save : "";
  }

  /**
   * @param {Link} link
   * @returns {Link} The same, with its puzzle's own names if the puzzle is on the shelf.
   */
  named(link) {
    return { ...link, names: this.#open(shelfKey(link))?.link.names ?? link.names };
  }

  /**
   * A new game takes the link's names, and an old one keeps its own.
   * @param {Link} link
   * @param {string} save A game of its puzzle.
   */
  keep(link, save) {
    this.#shelve(this.named(link), save, Date.now());
  }

  /** @param {Link} link With names that the user has given to its puzzle's pegs. */
  rename(link) {
    const game = this.#open(shelfKey(link));
    this.#shelve(link, game?.save ?? new Play(fragmentOf(link), "", false).save(), game?.at ?? 0);
  }

  /** @param {Link} link */
  delete(link) {
    this.#store.set(shelfKey(link), "");
  }

  /**
   * A save that cannot be opened is set aside, and told of.
   * @param {string} save
   * @param {string} key Where it is stored.
   * @param {string} aside
   */
  about(save, key, aside = `${UNOPENED}:${key}`) {
    try {
      return Play.about(save);
    } catch (reason) {
      this.#store.set(aside, this.#store.get(key));
      this.#store.retire(key, aside);
      this.#complain(`A stored game cannot be opened: ${reason}.`);
      return undefined;
    }
  }

  /**
   * @param {Link} link
   * @param {string} save
   * @param {number} at
   */
  #shelve(link, save, at) {
    this.#store.set(shelfKey(link), JSON.stringify({ at, save, names: link.names }));
    if (!link.names && !this.saveOf(link)) this.delete(link);
  }

  /** @param {string} key */
  #open(key) {
    const [stored, known] = [this.#store.get(key), this.#opened.get(key)];
    if (!stored) return undefined;
    if (known?.stored === stored) return known.game;
    const { save, at, names = "" } = this.#store.object(key);
    const about = this.about(String(save), key);
    if (!about) return undefined;
    const link = storedLink(fragmentOf({ ...about.link, names })) ?? about.link;
    /** @type {Shelved} */
    const game = { ...about, save, at, link };
    this.#opened.set(key, { stored, game });
    return game;
  }
}
