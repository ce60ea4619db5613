// The page's state, joined to the browser's storage.

import { byId, notify } from "./parts/dom.js";
import { Draft } from "./state/draft.js";
import { Games } from "./state/games.js";
import { migrate } from "./state/migration.js";
import { Places } from "./state/places.js";
import { Store } from "./state/store.js";
import { Work } from "./state/work.js";

export const store = new Store(
  () => localStorage,
  (isRefusing) => (byId("unsaved").hidden = !isRefusing),
);
export const games = new Games(store, notify);
migrate(store, games);
export const work = new Work(store);
export const places = new Places(store, games, work);
export const draft = new Draft(store, new Store(() => sessionStorage));
