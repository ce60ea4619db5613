// What the page keeps in the browser; `docs/web.md` has the formats. A browser may refuse storage, or
// run out of it, and what could not be stored then lasts as long as the page.

const SETTINGS_KEY = "hanoi.settings.1";
const EXERCISE_KEY = "hanoi.exercise";

class Store {
  /** @type {Map<string, string>} The writes that have not succeeded yet, oldest first. */
  #pending = new Map();
  #name;

  /** @param {"localStorage" | "sessionStorage"} name */
  constructor(name) {
    this.#name = name;
  }

  /** Whether something would be lost with the page. */
  get isRefusing() {
    return this.#pending.size > 0 || this.#attempt((storage) => storage.length) === null;
  }

  /** @param {string} key */
  get(key) {
    return this.#pending.get(key) ?? this.#attempt((storage) => storage.getItem(key)) ?? "";
  }

  /**
   * Writes are stored in their order, so that a value is replaced only once its copy is safe.
   * @param {string} key
   * @param {string} value Nothing, to remove it.
   */
  set(key, value) {
    this.#pending.delete(key);
    this.#pending.set(key, value);
    this.#attempt((storage) => {
      for (const [key, value] of this.#pending) {
        if (value) storage.setItem(key, value);
        else storage.removeItem(key);
        this.#pending.delete(key);
      }
    });
  }

  keys() {
    return [...new Set([...(this.#attempt(Object.keys) ?? []), ...this.#pending.keys()])];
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
   * @template T
   * @param {(storage: Storage) => T} use
   */
  #attempt(use) {
    try {
      return use(window[this.#name]);
    } catch {
      return null;
    }
  }
}

export const browserStore = new Store("localStorage");
/** It lasts as long as the tab, so the next pupil starts afresh. */
export const tabStore = new Store("sessionStorage");

export const hasCoach = () => browserStore.object(SETTINGS_KEY).coach !== false;

/** @param {string} pegs Their number. */
export const namesFor = (pegs) => String(browserStore.object(SETTINGS_KEY).names?.[pegs] ?? "");

/** @param {boolean} coach */
export const keepCoach = (coach) => keepSettings({ coach });

/** @param {Link} link */
export function keepNames({ pegs, names }) {
  if (names !== namesFor(pegs)) keepSettings({ names: { ...browserStore.object(SETTINGS_KEY).names, [pegs]: names } });
}

/** @param {object} changes */
function keepSettings(changes) {
  browserStore.set(SETTINGS_KEY, JSON.stringify({ ...browserStore.object(SETTINGS_KEY), ...changes }));
}

/** A link to the learner's work in the exercise. */
export const keptExercise = () => tabStore.get(EXERCISE_KEY);

/** @param {string} fragment */
export const keepExercise = (fragment) => tabStore.set(EXERCISE_KEY, fragment);
