// The Learn view: the lesson's chapters, and a free view of any puzzle.

/** @import { Chapter, Link, Moment, Preview } from "#library" */
import * as library from "#library";

import { places, work } from "../kept.js";
import { Board } from "../parts/board.js";
import { button, byId, coloured, counted, find, markCurrent, notify, showPicture, styled } from "../parts/dom.js";
import { Player } from "../parts/player.js";
import { Thinker } from "../parts/thinker.js";
import { fragmentOf } from "../state/link.js";
import * as byHand from "./by-hand.js";
import { WORDS } from "./chapters.js";
import * as cost from "./cost.js";
import * as editor from "./editor.js";
import * as idea from "./idea.js";
import { showPage } from "./pages.js";
import * as panels from "./panels.js";
import { PythonPage } from "./python.js";
import { hideSource, showSource } from "./source.js";

/**
 * @typedef {object} Address What this view can do to the page's link.
 * @property {(fields: Partial<Link>) => void} note Changes it to what is on show already.
 * @property {(fields: Partial<Link>) => void} change Changes it, and opens the view again.
 * @property {(chapter: string) => void} visit Goes to a chapter, or without a name to the free view.
 */

const { chapters, dialects } = library.course();
/** The tabs: each chapter, and then the free view, which has no name. */
const stops = [...chapters.map(({ name }) => ({ name, tab: WORDS[name].tab })), { name: "", tab: "Explore" }];
const size = find("#size", HTMLSelectElement);
const language = find("#language", HTMLSelectElement);
const goalBoard = new Board(byId("learn-goal"));
const thinker = new Thinker();

/** @type {Address} */
let address;
/** @type {Preview} */
let preview;
/** @type {import("./chapters.js").Page | undefined} The one on show, unless this is the free view. */
let page;
/** The panels that were last chosen for the free view. */
let freeLayout = "free-code";

const isOnShow = (/** @type {string} */ id) => !byId(id).closest("[hidden]");

const player = new Player(byId("learn-player"), thinker, showMoment, () => [
  language.value,
  panels.makeRoom(preview.start.names),
  ["binary", "free-map", "free-plain"].includes(byId("learn").className),
]);

const python = new PythonPage(player, showNoRun);

/** @param {Address} newAddress */
export function open(newAddress) {
  close();
  const { link } = places;
  [address, preview] = [newAddress, library.preview(fragmentOf(link))];
  const index = stops.findIndex(({ name }) => name === (link.chapter ?? ""));
  const [chapter, disks] = [chapters.at(index), Number(link.disks)];
  [...byId("chapters").children].forEach((tab, at) => markCurrent(tab, at === index));
  language.value = link.code ?? dialects[0].name;
  const hasPython = chapter?.name === "turn" && link.page === "python";
  setLayout(hasPython ? "python" : (chapter?.name ?? (preview.whyNoRecursion ? "free-plain" : freeLayout)));
  page = undefined;
  if (chapter) showChapter(chapter);
  arrangeParts();

  if (chapter?.name === "puzzle") {
    byHand.open(disks, chapter.most, (more) =>
      more > chapter.most ? byId("later").click() : address.change({ disks: String(more) }),
    );
  } else if (chapter?.name === "idea") {
    idea.open(disks, link.step, (step) => {
      address.note({ step });
      arrangeParts();
    });
  } else if (chapter?.name === "cost") {
    cost.open(disks, chapter, (disks) => address.note({ disks }));
  } else if (hasPython) {
    python.open(address);
  } else if (chapter?.name === "turn") {
    showExercise();
    editor.showMarks();
    showNoRun();
    if (link.line) run(false);
  } else {
    solve();
  }
}

export function close() {
  hideSource();
  python.close();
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

/** @param {Chapter} chapter */
function showChapter(chapter) {
  const { name, least, most } = chapter;
  const { title, pages } = WORDS[name];
  const index = chapters.indexOf(chapter);
  const at = Math.max(
    0,
    pages.findIndex(({ name }) => name === places.link.page),
  );
  const nextStop = stops[index + 1];
  page = pages[at];
  byId("title").textContent = `${index + 1}. ${title}`;
  byId("page-number").textContent = pages.length > 1 ? `${at + 1} of ${pages.length}` : "";
  size.replaceChildren(
    ...Array.from(
      { length: most - least + 1 },
      (_, more) => new Option(counted(least + more, "disk"), String(least + more)),
    ),
  );
  size.value = places.link.disks;
  // A taller tower's stack needs the room.
  byId("about-stack").hidden ||= Number(size.value) > chapter.disks;
  showPage(page, at + 1 < pages.length ? "Continue" : nextStop.name ? "Next chapter" : "Explore any puzzle", (place) =>
    stage(chapter, place),
  );

  /** @param {number} to */
  const turn = (to) => {
    if (!pages[to]) return address.visit(nextStop.name);
    // The blanks and the editor each have a layout of their own.
    if (name === "turn") address.change({ page: to ? pages[to].name : "", python: "", line: "", step: "0" });
    else {
      address.note({ page: to ? pages[to].name : "" });
      showChapter(chapter);
      stage(chapter, pages[to].at);
      arrangeParts();
    }
    scrollTo(0, 0);
    byId("title").focus({ preventScroll: true });
  };
  Object.assign(byId("earlier"), { hidden: at === 0, onclick: () => turn(at - 1) });
  byId("later").onclick = () => turn(at + 1);
}

/**
 * Puts the board where a page wants it.
 * @param {Chapter} chapter
 * @param {number | undefined} place
 */
function stage({ name, disks: usual }, place) {
  if (place === undefined) return;
  const disks = page?.disks ?? usual;
  const isReady = places.link.disks === String(disks);
  if (isReady && name === "idea") idea.go(String(place));
  else if (isReady && player.moment) player.jump("place", String(place));
  else if (!isReady || name !== "puzzle")
    address.change({ disks: String(disks), [name === "code" ? "line" : "step"]: String(place) });
}

/** Marks the page's topic, and blanks what it has not come to, for as long as the board is where the page put it. */
function arrangeParts() {
  const { chapter, disks, line, step } = places.link;
  const answerAt = page && work.hasAnswered(page.name) ? page.question?.answerAt : undefined;
  const isStaged =
    chapters.some((own) => own.name === chapter && String(own.disks) === disks) &&
    [page?.at, answerAt].includes(Number(line || step));
  for (const part of byId("learn").querySelectorAll(".card")) {
    part.classList.toggle("topic", part.id === page?.topic);
    part.classList.toggle("not-yet", isStaged && Boolean(page?.notYet?.includes(part.id)));
  }
}

async function solve() {
  const [{ link }, { start, goal, whyNoRecursion = "" }] = [places, preview];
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
function showMoment(moment) {
  const { code, stack, tree, counter, graph, isByLine, place, made } = moment;
  // A link never runs Python, so the place in a Python run is not put in the link.
  if (isOnShow("python")) python.showMoment(moment);
  else address.note({ step: made, line: isByLine ? place : "" });
  arrangeParts();
  if (isOnShow("code")) panels.showCode(code);
  if (isOnShow("editor")) panels.markLines(byId("editor"), code);
  if (isOnShow("stack")) panels.showStack(stack, isOnShow("python"));
  if (isOnShow("tree")) panels.showTree(tree);
  if (isOnShow("counter") && counter) panels.showCounter(counter, () => player.jump("move", String(BigInt(made) + 1n)));
  byId("graph-card").hidden = !graph;
  showPicture(byId("graph"), graph);
  const running = isOnShow("program") || isOnShow("python") ? code.find(({ isRunning }) => isRunning) : undefined;
  player
    .part("now")
    .replaceChildren(
      ...(running ? [styled("code", "text", ...coloured(running.text.trim())), running.note ?? ""] : []),
    );
}

/** @param {string} disks For the call that starts the function. */
function showExercise(disks = places.link.disks) {
  showOrigin();
  editor.show(library.worksheet(fragmentOf({ ...places.link, chapter: "", disks })), (program, isReshaped) => {
    close();
    work.edit("programs", places.link.program ?? "", program);
    showOrigin();
    address.note({ program, line: "", step: "0" });
    if (isReshaped || disks !== places.link.disks) showExercise();
    editor.withdrawMarks();
    showNoRun();
  });
}

function showOrigin() {
  const { text, isOwn, aside } = work.pile("programs");
  byId("from-link").hidden = isOwn || !text;
  byId("earlier-program").hidden = !aside.length;
}

function showNoRun() {
  player.wait(preview.start, "Press Run when your function is ready.");
  panels.markLines(byId("editor"), []);
  panels.showStack([], false);
  panels.showTree(undefined);
}

async function run(isFromStart = true) {
  close();
  try {
    const marks = await thinker.ask("attempt", fragmentOf(isFromStart ? { ...places.link, line: "0" } : places.link));
    // A wrong program is shown with a tower that it gets wrong.
    showExercise(marks.disks);
    editor.showMarks(marks);
    await player.begin("stay");
    if (!isFromStart) return;
    for (const part of [player.part("scene"), byId("outcome")]) part.scrollIntoView({ block: "nearest" });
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
language.append(...dialects.map(({ name, title }) => new Option(title, name)));
language.onchange = () => {
  address.note({ code: language.value });
  if (!isOnShow("editor")) player.go("stay");
  else if (player.moment) run(false);
  else showExercise();
};
size.onchange = () => address.change({ disks: size.value, step: "0", line: places.link.line && "0" });
for (const [id, layout, way] of [
  ["to-map", "free-map", "to-code"],
  ["to-code", "free-code", "to-map"],
]) {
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
    showSource(id === "take" ? { ...places.link, program: "" } : places.link);
  };
}
byId("earlier-program").onclick = () => address.change({ program: work.restore("programs"), line: "", step: "0" });
byId("start-again").onclick = () => {
  if (!confirm("Start the lesson again? This erases your answers and your programs, and cannot be undone.")) return;
  work.startAgain();
  address.visit(chapters[0].name);
};
// The stack and the tree show as much as there is room for.
const rooms = new ResizeObserver(() => player.go("stay"));
for (const id of ["stack", "tree"]) rooms.observe(byId(id));
