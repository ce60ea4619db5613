// The fifth chapter: counts that double, and the temple's tower.

import { Board } from "./board.js";
import { byId, counted, find, make, stressed, styled } from "./dom.js";
import { course, library } from "./library.js";

/** The counts that are given, and the last that is asked for. */
const GIVEN = 4;
const LAST = 6;

const board = new Board(byId("temple-board"));
const slider = find("#tower", HTMLInputElement);
const guess = find("#count", HTMLInputElement);
let known = GIVEN;

/**
 * @param {number} disks
 * @returns {{moves: string, facts: [string, string][]}}
 */
const cost = (disks) => JSON.parse(library.cost(disks));

/**
 * @param {number} disks
 * @param {[number, number]} sizes
 * @param {(disks: string) => void} listener
 */
export function open(disks, [min, max], listener) {
  Object.assign(slider, { min, max, value: disks });
  slider.oninput = () => {
    showTower(Number(slider.value));
    listener(slider.value);
  };
  showTower(disks);
  showLadder();
}

/** @param {number} disks */
function showTower(disks) {
  board.show(JSON.parse(library.preview(`v=1&disks=${disks}`)).start);
  byId("height").textContent = counted(disks, "disk");
  byId("facts").replaceChildren(...cost(disks).facts.map(([label, amount]) => make("div", make("dt", label), make("dd", amount))));
}

/** Each count as a bar: the smaller tower, the largest disk, and the smaller tower again. */
function showLadder() {
  const rungs = Array.from({ length: known }, (_, smaller) => {
    const [block, moves] = [cost(smaller).moves, cost(smaller + 1).moves];
    const bar = styled("span", "bar", make("i"), make("b"), make("i"));
    bar.style.setProperty("--block", String(Number(block) / Number(cost(known).moves)));
    bar.style.setProperty("--move", String(1 / Number(cost(known).moves)));
    return make("li", make("span", counted(smaller + 1, "disk")), bar, make("span", smaller ? `${block} + 1 + ${block} = ` : "", make("strong", moves)));
  });
  byId("ladder").replaceChildren(...rungs);
  byId("question").textContent = `Moves for ${known + 1} disks:`;
  byId("guess").hidden = known === LAST;
}

byId("legend").append(...stressed(course.legend));
byId("guess").onsubmit = (event) => {
  event.preventDefault();
  const [isRight, words] = JSON.parse(library.judgeCount(known + 1, guess.value));
  Object.assign(byId("judgement"), { textContent: words, className: isRight ? "won" : "refused" });
  if (!isRight) return guess.select();
  known += 1;
  guess.value = "";
  showLadder();
  if (known === LAST) slider.focus();
};
