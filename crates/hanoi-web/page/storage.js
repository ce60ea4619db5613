// The last game that was played, in the library's save format, and the lesson's exercise. A browser
// may refuse storage, and the page then works without it.

const KEY = "hanoi.game";
const EXERCISE_KEY = "hanoi.exercise";

export function storedGame() {
  try {
    return localStorage.getItem(KEY) ?? "";
  } catch {
    return "";
  }
}

/**
 * @param {string} save
 * @param {string} key
 */
export function storeGame(save, key = KEY) {
  try {
    localStorage.setItem(key, save);
  } catch {
    // The game goes on unsaved.
  }
}

/** Keeps a save that cannot be opened from being overwritten. */
export function setAside() {
  storeGame(storedGame(), `${KEY}.unopened`);
  storeGame("");
}

/** A link to the learner's work in the exercise. It lasts as long as the tab, so the next pupil starts afresh. */
export function keptExercise() {
  try {
    return sessionStorage.getItem(EXERCISE_KEY) ?? "";
  } catch {
    return "";
  }
}

/** @param {string} fragment */
export function keepExercise(fragment) {
  try {
    sessionStorage.setItem(EXERCISE_KEY, fragment);
  } catch {
    // The address still holds it.
  }
}
