// The page's state without a browser.

import { readFileSync } from "node:fs";

import { Play, initSync, readLink } from "#library";

import { Draft } from "../../page/state/draft.js";
import { Games } from "../../page/state/games.js";
import { fragmentOf } from "../../page/state/link.js";
import { migrate } from "../../page/state/migration.js";
import { Places } from "../../page/state/places.js";
import { Store } from "../../page/state/store.js";
import { Work } from "../../page/state/work.js";

initSync({ module: readFileSync(new URL("../../generated/library_bg.wasm", import.meta.url)) });

/** A browser's storage, with room for so many characters. Its items are its own properties. */
export class MemoryStorage {
  #room;
  constructor(items = {}, room = Infinity) {
    Object.assign(this, items);
    this.#room = room;
  }
  getItem(key) {
    return this[key] ?? null;
  }
  setItem(key, value) {
    if (Object.values({ ...this, [key]: value }).join("").length > this.#room) throw new Error("full");
    this[key] = value;
  }
  removeItem(key) {
    delete this[key];
  }
}

/** What a tab has once it has loaded. */
export function openTab(browser, tab = new MemoryStorage()) {
  const [store, complaints] = [new Store(() => browser), []];
  const [games, work] = [new Games(store, (words) => complaints.push(words)), new Work(store)];
  migrate(store, games);
  return {
    store,
    complaints,
    games,
    work,
    places: new Places(store, games, work),
    draft: new Draft(store, new Store(() => tab)),
  };
}

export const link = (fields) => readLink(`v=1&${fields}`);

/** The save of a game in which the first disk has moved. */
export function begun(link) {
  const game = new Play(fragmentOf(link), "", false);
  game.touch(0);
  game.touch(1);
  return game.save();
}
