// What the page keeps in `localStorage`, as JSON. A number in a key is its format's version, and any field may be missing.
//
// - `hanoi.shelf.1:` and then disks/pegs/rules/from/to: a game's `save`, its pegs' `names`, and the time `at` which it
//   was played, in milliseconds.
// - `hanoi.place.1`: links to what was `shown`, and to the `puzzle` of Play, Check and Explore.
// - `hanoi.lesson.1`: the last `chapter`, a link for each chapter in `places`, the questions `answered`, chapter 1's
//   `game`, and the `round`, which Start again counts up. The blanks' `programs` and the editor's `python` each have
//   `text`, `isOwn` and `aside`, as below.
// - `hanoi.check.1`: Check's `text`, its `file` name, whether the user wrote it (`isOwn`), their texts set `aside`, and
//   the settings `infer`, `any`, `template` and `after`. Each tab has its own in `sessionStorage` too.
// - `hanoi.settings.1`: `coach`.
// - `hanoi.game.unopened`, or that and a shelf's key: a game that could not be opened, as it was.
//
// `migration.js` opens the formats before these.

export const SETTINGS_KEY = "hanoi.settings.1";

/** A browser's storage. It may be forbidden or full, and what it refuses then lasts as long as the page. */
export class Store {
  /** @type {Map<string, string>} The writes that have not succeeded yet, oldest first. */
  #pending = new Map();
  /** @type {Map<string, string>} Keys that are removed only once another, with their copy, is stored. */
  #successors = new Map();
  #storage;
  #onWrite;

  /**
   * @param {() => Storage} storage It may throw.
   * @param {(isRefusing: boolean) => void} onWrite
   */
  constructor(storage, onWrite = () => {}) {
    this.#storage = storage;
    this.#onWrite = onWrite;
  }

  /** Whether something would be lost with the page. */
  get isRefusing() {
    return this.#pending.size > 0;
  }

  /** @param {string} key */
  get(key) {
    return this.#pending.get(key) ?? this.#attempt((storage) => storage.getItem(key)) ?? "";
  }

  /**
   * @param {string} key
   * @param {string} value Nothing, to remove it.
   * @returns Whether it is stored. If not, each later write tries it again.
   */
  set(key, value) {
    this.#pending.delete(key);
    this.#pending.set(key, value);
    // Retry all pending writes, with the newest first and last, since a removal may make room.
    for (const own of [key, ...this.#pending.keys()]) this.#write(own);
    this.#onWrite(this.isRefusing);
    return !this.#pending.has(key);
  }

  /**
   * @param {string} key
   * @param {string} successor Where its copy has just been put.
   */
  retire(key, successor) {
    this.#successors.set(key, successor);
    this.set(key, "");
  }

  keys() {
    const all = new Set([...(this.#attempt(Object.keys) ?? []), ...this.#pending.keys()]);
    return [...all].filter((key) => this.#pending.get(key) !== "");
  }

  /**
   * @param {string} key
   * @returns {Record<string, any>} The JSON object there, or else an empty one.
   */
  object(key) {
    try {
      return { ...JSON.parse(this.get(key)) };
    } catch {
      return {};
    }
  }

  /**
   * Changes some fields of the object under a key, and leaves the rest as any tab has left them.
   * @param {string} key
   * @param {object} changes
   */
  update(key, changes) {
    return this.set(key, JSON.stringify({ ...this.object(key), ...changes }));
  }

  /** @param {string} key */
  #write(key) {
    const value = this.#pending.get(key);
    if (value === undefined || this.#pending.has(this.#successors.get(key) ?? "")) return;
    this.#attempt((storage) => {
      if (value) storage.setItem(key, value);
      else storage.removeItem(key);
      this.#pending.delete(key);
      this.#successors.delete(key);
    });
  }

  /**
   * @template T
   * @param {(storage: Storage) => T} use
   */
  #attempt(use) {
    try {
      return use(this.#storage());
    } catch {
      return null;
    }
  }
}
