// The fifth chapter: counts that double, and the temple's tower.

import { cost, judgeCount, preview } from "#library";

import { work } from "../kept.js";
import { Board } from "../parts/board.js";
import { byId, counted, find, make, styled } from "../parts/dom.js";

/** The counts for up to GIVEN disks are shown. The learner works out the rest, up to LAST disks. */
const GIVEN = 4;
const LAST = 6;

const board = new Board(byId("temple-board"));
const slider = find("#tower", HTMLInputElement);
const guess = find("#count", HTMLInputElement);

/** The tallest tower whose count is on show. */
function tallestKnown() {
  let disks = GIVEN;
  while (disks < LAST && work.hasAnswered(`count-${disks + 1}`)) disks += 1;
  return disks;
}

/**
 * @param {number} disks
 * @param {import("#library").Chapter} chapter
 * @param {(disks: string) => void} listener
 */
export function open(disks, { least: min, most: max }, listener) {
  Object.assign(slider, { min, max, value: disks });
  slider.oninput = () => {
    showTower(Number(slider.value));
    listener(slider.value);
  };
  showTower(disks);
  showLadder();
  byId("judgement").textContent = "";
}

/** @param {number} disks */
function showTower(disks) {
  board.show(preview(`v=1&disks=${disks}`).start);
  byId("height").textContent = counted(disks, "disk");
  byId("facts").replaceChildren(
    ...cost(disks).facts.map(([label, amount]) => make("div", make("dt", label), make("dd", amount))),
  );
}

/** Each count as a bar: the smaller tower, the largest disk, and the smaller tower again. */
function showLadder() {
  const known = tallestKnown();
  const rungs = Array.from({ length: known }, (_, smaller) => {
    const [block, moves] = [cost(smaller).moves, cost(smaller + 1).moves];
    const bar = styled("span", "bar", make("i"), make("b"), make("i"));
    bar.style.setProperty("--block", String(Number(block) / Number(cost(known).moves)));
    bar.style.setProperty("--move", String(1 / Number(cost(known).moves)));
    return make(
      "li",
      make("span", counted(smaller + 1, "disk")),
      bar,
      make("span", smaller ? `${block} + 1 + ${block} = ` : "", make("strong", moves)),
    );
  });
  byId("ladder").replaceChildren(...rungs);
  byId("question").textContent = `Moves for ${known + 1} disks:`;
  byId("guess").hidden = known === LAST;
}

byId("guess").onsubmit = (event) => {
  event.preventDefault();
  const disks = tallestKnown() + 1;
  const { isRight, words } = judgeCount(disks, guess.value);
  Object.assign(byId("judgement"), { textContent: words, className: isRight ? "won" : "refused" });
  if (!isRight) return guess.select();
  work.answer(`count-${disks}`);
  guess.value = "";
  showLadder();
  if (disks === LAST) byId("later").focus();
};
