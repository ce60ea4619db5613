// Earlier releases kept the last game under a key of its own, and one set of names for each number of pegs.

/** @import { Games } from "./games.js" */
/** @import { Store } from "./store.js" */
import { UNOPENED, shelfKey } from "./games.js";
import { FIRST_PUZZLE, fragmentOf, storedLink } from "./link.js";
import { PLACE_KEY } from "./places.js";
import { SETTINGS_KEY } from "./store.js";

const LAST_GAME_KEY = "hanoi.game";

/**
 * Moves both onto the shelf.
 * @param {Store} store
 * @param {Games} games
 */
export function migrate(store, games) {
  const save = store.get(LAST_GAME_KEY);
  const last = save && games.about(save, LAST_GAME_KEY, UNOPENED);
  if (last) {
    if (last.isBegun) games.keep(last.link, save);
    store.update(PLACE_KEY, { shown: "", puzzle: fragmentOf(last.link) });
    store.retire(LAST_GAME_KEY, shelfKey(last.link));
  }

  const { names, ...settings } = store.object(SETTINGS_KEY);
  if (!names) return;
  // Names that no game has yet go to the first puzzle with so many pegs.
  const firstPuzzles = Object.keys(names).flatMap((pegs) => storedLink(`${FIRST_PUZZLE}&pegs=${pegs}`) ?? []);
  for (const link of [...games.all().map((game) => game.link), ...(last ? [last.link] : []), ...firstPuzzles]) {
    const named = storedLink(fragmentOf({ ...link, names: games.named(link).names || names[link.pegs] }));
    if (named?.names) games.rename(named);
  }
  if (!store.isRefusing) store.set(SETTINGS_KEY, JSON.stringify(settings));
}
