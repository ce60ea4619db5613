// The Learn view: the lesson's chapters, and a free view of any puzzle.

import { Board } from "./board.js";
import * as byHand from "./by-hand.js";
import * as cost from "./cost.js";
import { button, byId, counted, find, make, markCurrent, notify, showPicture, stressed, styled } from "./dom.js";
import * as editor from "./editor.js";
import * as idea from "./idea.js";
import { Thinker, course, library } from "./library.js";
import { fragmentOf } from "./link.js";
import * as panels from "./panels.js";
import { Player } from "./player.js";
import { hideSource, showSource } from "./source.js";
import { keepExercise } from "./storage.js";

const FREE_VIEW = { name: "", title: "Explore any puzzle", tab: "Explore" };

/**
 * @typedef {object} Address What this view can do to the page's link.
 * @property {(fields: Partial<Link>) => void} note Changes it to what is on show already.
 * @property {(fields: Partial<Link>) => void} change Changes it, and opens the view again.
 * @property {(chapter: string) => void} visit Goes to a chapter, or without a name to the free view.
 */

const stops = [...course.chapters, FREE_VIEW];
const size = find("#size", HTMLSelectElement);
const language = find("#language", HTMLSelectElement);
const goalBoard = new Board(byId("learn-goal"));
const thinker = new Thinker();

/** @type {Link} */
let link;
/** @type {Address} */
let address;
/** @type {Preview} */
let preview;
/** The panels that were last chosen for the free view. */
let freeLayout = "free-code";

const isOnShow = (/** @type {string} */ id) => !byId(id).closest("[hidden]");

const player = new Player(byId("learn-player"), thinker, showMoment, () => [
  language.value,
  panels.makeRoom(preview.start.names),
  ["binary", "free-map", "free-plain"].includes(byId("learn").className),
]);

/**
 * @param {Link} newLink It is kept up to date through `newAddress`.
 * @param {Address} newAddress
 */
export function open(newLink, newAddress) {
  close();
  [link, address, preview] = [newLink, newAddress, JSON.parse(library.preview(fragmentOf(newLink)))];
  const index = stops.findIndex(({ name }) => name === (link.chapter ?? ""));
  const [chapter, disks] = [course.chapters.at(index), Number(link.disks)];
  [...byId("chapters").children].forEach((tab, at) => markCurrent(tab, at === index));
  language.value = link.code ?? course.dialects[0].name;
  setLayout(chapter?.name ?? (preview.whyNoRecursion ? "free-plain" : freeLayout));
  if (chapter) showWords(chapter, index);

  if (chapter?.name === "puzzle") {
    const most = chapter.sizes[1];
    byHand.open(fragmentOf(link), most, (more) => (more > most ? address.visit("idea") : address.change({ disks: String(more) })));
  } else if (chapter?.name === "idea") {
    idea.open(disks);
  } else if (chapter?.name === "cost") {
    cost.open(disks, chapter.sizes, (disks) => address.note({ disks }));
  } else if (chapter?.name === "turn") {
    showExercise();
    editor.showMarks(null);
    showNoRun();
    if (link.line) run(false);
  } else {
    solve();
  }
}

export function close() {
  hideSource();
  player.stop();
  thinker.interrupt();
}

/** @param {string} layout */
function setLayout(layout) {
  byId("learn").className = layout;
  for (const part of byId("learn").querySelectorAll("[data-in]")) {
    if (part instanceof HTMLElement) part.hidden = !part.dataset.in?.split(" ").includes(layout);
  }
}

/**
 * @param {Chapter} chapter
 * @param {number} index
 */
function showWords({ title, paragraphs, task, sizes: [least, most] }, index) {
  byId("title").textContent = `${index + 1}. ${title}`;
  byId("prose").replaceChildren(...paragraphs.map((text) => make("p", ...stressed(text))));
  byId("task").textContent = task;
  size.replaceChildren(...Array.from({ length: most - least + 1 }, (_, more) => new Option(counted(least + more, "disk"), String(least + more))));
  size.value = link.disks;
  const [earlier, later] = [stops[index - 1], stops[index + 1]];
  Object.assign(byId("earlier"), { hidden: !earlier, textContent: `← ${earlier?.tab}`, onclick: () => address.visit(earlier.name) });
  Object.assign(byId("later"), { textContent: `${later.title} →`, onclick: () => address.visit(later.name) });
}

async function solve() {
  const { start, goal, whyNoRecursion } = preview;
  byId("why").textContent = whyNoRecursion;
  goalBoard.show(goal, { milliseconds: 0 });
  byId("graph-card").hidden = true;
  player.wait(start, whyNoRecursion ? "Searching for a solution…" : "");
  try {
    const { isProven, isPastTheEnd } = await thinker.ask("solve", fragmentOf(link));
    if (isPastTheEnd) notify(`The link's ${link.line ? "line" : "step"} is past the end, so this is the last one.`);
    const stride = { code: "line", binary: "move" }[link.chapter ?? ""];
    await player.begin(stride ? "stride" : "stay", stride, isProven ? "" : ", not proven shortest");
  } catch (error) {
    player.wait(start, `No solution: ${error}.`);
  }
}

/** @param {Moment} moment */
function showMoment({ code, stack, tree, counter, graph, board, isByLine, place, made }) {
  if (isOnShow("code")) panels.showCode(code);
  if (isOnShow("editor")) panels.markLines(byId("editor"), code);
  if (isOnShow("stack")) panels.showStack(stack);
  if (isOnShow("tree") && tree) panels.showTree(tree, board.colours.length);
  if (isOnShow("counter") && counter) panels.showCounter(counter, () => player.jump("move", String(BigInt(made) + 1n)));
  byId("graph-card").hidden = !graph;
  showPicture(byId("graph"), graph);
  const running = isOnShow("program") ? code.find(({ isRunning }) => isRunning) : undefined;
  player.part("now").replaceChildren(...(running ? [styled("code", "text", ...panels.coloured(running.text.trim())), running.note ?? ""] : []));
  address.note({ step: made, line: isByLine ? place : "" });
}

/** @param {string} disks For the call that starts the function. */
function showExercise(disks = link.disks) {
  editor.show(JSON.parse(library.exercise(fragmentOf({ ...link, chapter: "", disks }))), (program, isReshaped) => {
    close();
    address.note({ program, line: "", step: "0" });
    keepExercise(fragmentOf(link));
    if (isReshaped || disks !== link.disks) showExercise();
    editor.withdrawMarks();
    showNoRun();
  });
}

function showNoRun() {
  player.wait(preview.start, "Press Run when your function is ready.");
  panels.markLines(byId("editor"), []);
  panels.showStack([]);
}

async function run(isFromStart = true) {
  close();
  try {
    const marks = await thinker.ask("attempt", fragmentOf(isFromStart ? { ...link, line: "0" } : link));
    // A wrong program is shown with a tower that it gets wrong.
    showExercise(marks.disks);
    editor.showMarks(marks);
    await player.begin("stay");
    if (!isFromStart) return;
    byId("outcome").scrollIntoView({ block: "nearest" });
    player.play(true);
  } catch (gap) {
    editor.showGap(String(gap));
  }
}

byId("chapters").append(
  ...stops.map(({ name, tab }, index) => {
    const stop = button("", () => address.visit(name));
    stop.append(...(name ? [`${index + 1}`, styled("span", "long", ` ${tab}`)] : [tab]));
    return Object.assign(stop, { ariaLabel: stop.textContent });
  }),
);
language.append(...course.dialects.map(({ name, title }) => new Option(title, name)));
language.onchange = () => {
  address.note({ code: language.value });
  if (isOnShow("editor")) showExercise(player.moment ? String(player.moment.board.colours.length) : link.disks);
  player.go("stay");
};
size.onchange = () => address.change({ disks: size.value, step: "0", line: link.line && "0" });
for (const [id, layout, way] of [["to-map", "free-map", "to-code"], ["to-code", "free-code", "to-map"]]) {
  byId(id).onclick = () => {
    setLayout((freeLayout = layout));
    byId(way).focus();
    player.go("stay");
  };
}
byId("run").onclick = () => run();
for (const id of ["take", "take-own"]) {
  byId(id).onclick = () => {
    player.pause();
    showSource(id === "take" ? { ...link, program: "" } : link);
  };
}
byId("about-stack").textContent = course.aboutTheStack;
// The stack and the tree show as much as there is room for.
window.addEventListener("resize", () => player.go("stay"));
