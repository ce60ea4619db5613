import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { MemoryStorage, begun, link, openTab } from "./support.js";

/** A released format: this file never changes. */
const SAVE_1 = readFileSync(new URL("../../../hanoi/tests/data/save-1.txt", import.meta.url), "utf8");
const TWO_DISKS = "hanoi.shelf.1:2/3/classic/A/C";

test("the oldest release's one game moves to the shelf, and outranks its copy there", () => {
  const browser = new MemoryStorage({
    "hanoi.game": SAVE_1,
    [TWO_DISKS]: JSON.stringify({ at: 1, save: begun(link("disks=2")) }),
  });
  openTab(browser);
  assert.equal(browser["hanoi.game"], undefined);
  const { games, places } = openTab(browser);
  assert.equal(games.saveOf(places.link), SAVE_1);
});

test("a game that there is no room to move stays where it is", () => {
  const browser = new MemoryStorage({ "hanoi.game": SAVE_1 }, SAVE_1.length + 10);
  const { games, places, store } = openTab(browser);
  assert.deepEqual([games.saveOf(places.link), browser["hanoi.game"], store.isRefusing], [SAVE_1, SAVE_1, true]);
});

test("names for a number of pegs go to its games, and to its first puzzle", () => {
  const settings = '{"coach":false,"names":{"3":"x,y,z","4":"too,few","5":"a,b,c,d,last"}}';
  const browser = new MemoryStorage({
    [TWO_DISKS]: JSON.stringify({ at: 1, save: SAVE_1 }),
    "hanoi.settings.1": settings,
  });
  openTab(browser);
  const { games } = openTab(browser);
  const names = ["disks=2", "disks=4", "disks=3", "disks=4&pegs=4", "disks=4&pegs=5"].map(
    (fields) => games.named(link(fields)).names,
  );
  assert.deepEqual(names, ["x,y,z", "x,y,z", "", "", "a,b,c,d,last"]);
  assert.deepEqual([games.saveOf(link("disks=2")), games.others(link("disks=9")).length], [SAVE_1, 1]);
  assert.equal(browser["hanoi.settings.1"], '{"coach":false}');
});

test("a damaged game is told of, and set aside", () => {
  const browser = new MemoryStorage({ "hanoi.game": SAVE_1.slice(0, -5), [TWO_DISKS]: "[" });
  const { games, complaints } = openTab(browser);
  games.keep(link("disks=2"), SAVE_1);
  assert.match(complaints.join(), /cut short.*not a saved game/);
  assert.deepEqual(
    [browser["hanoi.game.unopened"], browser[`hanoi.game.unopened:${TWO_DISKS}`]],
    [SAVE_1.slice(0, -5), "["],
  );
});

test("a game that finds storage full is stored once another has been deleted", () => {
  const [one, other] = [link("disks=3"), link("disks=4")];
  const browser = new MemoryStorage({}, 250);
  const { games, store } = openTab(browser);
  for (const puzzle of [one, other]) games.keep(puzzle, begun(puzzle));
  assert.deepEqual([store.isRefusing, openTab(browser).games.saveOf(one)], [true, begun(one)]);
  games.delete(one);
  assert.deepEqual([store.isRefusing, openTab(browser).games.saveOf(other)], [false, begun(other)]);
});

test("names change only where the user types them, and not in Check", () => {
  const { games, places } = openTab(new MemoryStorage());
  const edit = (edits) => places.arrive(places.ofEdits(edits).link);
  edit({ names: "x,y,z" });
  games.keep(link("disks=4&names=p,q,r"), begun(link("disks=4")));
  places.arrive(places.ofView("check"));
  edit({ names: "" });
  assert.equal(places.ofView("play").names, "x,y,z");
  places.arrive(link("disks=5&names=l,m,r"));
  edit({ disks: "6" });
  assert.equal(places.link.names, "l,m,r");
  edit({ disks: "4" });
  assert.equal(places.link.names, "x,y,z");
});
