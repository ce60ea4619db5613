import { byId, make, markCurrent, notify, showPicture } from "./dom.js";
import { Thinker } from "./library.js";
import { Player } from "./player.js";

const STACK_ROWS = 6;

const thinker = new Thinker();
/** @type {(step: string) => void} */
let onStep = () => {};

const player = new Player(byId("learn-player"), thinker, ({ stack, counter, tree, graph }, step) => {
  byId("recursion").hidden = byId("tree-card").hidden = !stack;
  byId("graph-card").hidden = !graph;
  byId("learn").classList.toggle("plain", !stack);
  byId("learn").classList.toggle("no-graph", !graph);
  showPicture(byId("tree"), tree);
  showPicture(byId("graph"), graph);
  [...byId("code").children].forEach((line, index) => markCurrent(line, index === stack?.at(-1)?.line));
  const calls = (stack ?? []).map(({ call, doing }) => make("li", call, make("span", doing)));
  calls.forEach((call, index) => markCurrent(call, index === calls.length - 1));
  const hidden = calls.length > STACK_ROWS ? calls.length - STACK_ROWS + 1 : 0;
  const summary = hidden ? [make("li", make("span", `${hidden} outer calls`))] : [];
  byId("stack").replaceChildren(...summary, ...calls.slice(hidden));
  // The lowest 1 names the disk that moved.
  const [, high, one, zeros] = /^(.*?)(1?)(0*)$/.exec(counter ?? "") ?? [];
  byId("counter").replaceChildren(high, one && make("mark", one), zeros);
  onStep(String(step));
});

/**
 * @param {string} fragment
 * @param {string} step
 * @param {(step: string) => void} listener
 */
export async function open(fragment, step, listener) {
  close();
  onStep = listener;
  player.part("said").textContent = "Searching…";
  try {
    const { length, isProven, code } = await thinker.ask("solve", fragment);
    byId("code").replaceChildren(...(code ?? []).map((line) => make("li", line)));
    if (BigInt(step) > BigInt(length)) notify("The link's step is past the end, so this is the last move.");
    player.load(BigInt(length), BigInt(step), isProven ? "" : ", not proven shortest");
  } catch (error) {
    player.part("said").textContent = `No solution: ${error}.`;
  }
}

export function close() {
  player.pause();
  thinker.interrupt();
}
