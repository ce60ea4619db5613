// The last game that was played, in the library's save format. A browser may refuse storage, and
// the page then works without it.

const KEY = "hanoi.game";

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
