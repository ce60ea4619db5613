// The Check view. A verdict is withdrawn as soon as the text or the settings change.

/** @import { Checked, Remedy, TextPart } from "#library" */
import { draft } from "../kept.js";
import { button, byId, enable, find } from "../parts/dom.js";
import { Player } from "../parts/player.js";
import * as settings from "../parts/settings.js";
import { Thinker } from "../parts/thinker.js";
import { readText } from "./files.js";
import * as marked from "./marked.js";
import * as verdict from "./verdict.js";

const TYPING_PAUSE = 200;
const READING_CARDS = ["marked-card", "check-player"];

const text = find("#text", HTMLTextAreaElement);
const picker = find("#file", HTMLInputElement);
const options = find("#options", HTMLFormElement);
const fields = [...options.querySelectorAll("input")];
const thinker = new Thinker();
const player = new Player(byId("check-player"), thinker, ({ place }) => {
  marked.follow(Number(place), isFollowing);
  isFollowing = true;
});

let fragment = "";
/** @type {(python: string) => void} */
let openEditor;
let timer = 0;
/** Goes up with each change, so that a file that is still being read can be seen to be out of date. */
let changes = 0;
/** @type {number | undefined} The list that counts as the answer. */
let answer;
/** Whether the text scrolls with the board. It stays at the fault until the user steps. */
let isFollowing = false;
/** Whether the input that is under way takes the place of the whole text. */
let isAllReplaced = false;

/**
 * @param {string} newFragment
 * @param {typeof openEditor} toEditor
 */
export function open(newFragment, toEditor) {
  [fragment, openEditor] = [newFragment, toEditor];
  check();
}

export function close() {
  changes += 1;
  clearTimeout(timer);
  player.stop();
  thinker.interrupt();
}

/** @param {File[]} files Only the first is opened. */
export async function take([file, ...others]) {
  withdraw("Opening…", file.name);
  const before = changes;
  try {
    const content = await readText(file);
    if (changes !== before) return;
    draft.open(file.name, content);
    showDraft();
    if (others.length)
      byId("origin").append(` Not opened: ${others.map(({ name }) => name).join(", ")}. Drop one file at a time.`);
    await check();
  } catch (reason) {
    if (changes !== before) return;
    verdict.withdraw(
      "The file was not opened",
      `${file.name} ${reason}.`,
      ...(text.value ? [button("Check the text in the box", () => check())] : []),
    );
  }
  byId("verdict").scrollIntoView({ block: "nearest" });
}

function showDraft() {
  /** @type {Record<string, unknown>} */
  const { file, isOwn, ...values } = draft.contents;
  // Setting it again would lose the caret, and the browser's own undo.
  if (text.value !== draft.contents.text) text.value = draft.contents.text;
  fields.forEach((field) =>
    field.type === "checkbox"
      ? (field.checked = Boolean(values[field.name]))
      : (field.value = String(values[field.name])),
  );
  byId("origin").textContent = file ? `This is ${file}${isOwn ? ", with your changes" : ""}.` : "";
  byId("undo-text").hidden = !draft.canUndo;
  byId("unkept").hidden = draft.isKept;
  enable(byId("clear"), !draft.isEmpty);
}

/**
 * @param {string} title
 * @param {string} message
 * @param {...HTMLElement} controls
 */
function withdraw(title, message, ...controls) {
  close();
  verdict.withdraw(title, message, ...controls);
  for (const id of ["lists", ...READING_CARDS]) byId(id).hidden = true;
}

/** Withdraws the verdict for the time of a check. The cards keep their room, so that the page does not jump at each key. */
function wait(keepsLists = false) {
  close();
  verdict.withdraw("Checking…", "");
  byId("lists").hidden ||= !keepsLists;
  for (const id of READING_CARDS) byId(id).classList.add("absent");
}

/**
 * @param {number} [picked] The list to check, if the user has picked one.
 * @param {number} [move] The one to show, if not the last.
 */
async function check(picked, move) {
  const { text, infer, any, template, after } = draft.contents;
  if (!text.trim()) return withdraw("No list yet", "The verdict appears here as you paste or type.");
  wait(picked !== undefined);
  const list = picked === answer ? undefined : picked;
  try {
    const report = await thinker.ask("check", fragment, text, {
      infer: Boolean(infer),
      any: Boolean(any),
      template,
      after,
      list,
    });
    if (report.isSource) {
      const run = report.remedies.map((remedy) => button(remedy.label, () => follow(remedy)));
      const way = run.length ? "The editor can run it." : "Run it, and paste what it prints.";
      return withdraw("This is a program", `Check reads a list of moves. ${way}`, ...run);
    }
    if (picked) verdict.markList(picked);
    else verdict.showLists(report, check);
    answer = picked ? answer : report.list;
    showReading(report, move);
    const fault = marked.fault();
    verdict.show(report, list !== undefined, follow, fault && button(`Edit line ${fault[0]}`, () => edit(fault)));
  } catch (error) {
    withdraw(
      "Not checked",
      `${error}.`.replace(/^./, (first) => first.toUpperCase()),
    );
  }
}

/**
 * @param {Checked} report
 * @param {number} [move]
 */
async function showReading(report, move) {
  Object.assign(byId("marked-card"), { hidden: false, className: "card" });
  byId("reading").textContent = report.reading.join(" ");
  marked.show(report, (list, move) => (list === report.list ? showMove(move) : check(list, move)), edit);
  byId("check-player").hidden = !report.hasMoves;
  if (!report.hasMoves) return;
  isFollowing = move !== undefined;
  await player.begin(move === undefined ? "end" : "place", String(move));
  byId("check-player").classList.remove("absent");
}

/**
 * Puts the caret at the fault, and shows the board there.
 * @param {TextPart} fault
 */
function edit(fault) {
  const start = marked.startOf(fault, text.value);
  text.blur();
  // A box scrolls to its caret as it gets the focus.
  text.setSelectionRange(start, start);
  text.focus();
  player.jump("end");
}

/** @param {number} move */
async function showMove(move) {
  await player.jump("place", String(move));
  player.part("said").scrollIntoView({ block: "nearest" });
}

/** @param {Remedy} remedy */
function follow({ field: name, value }) {
  if (name === "python") return openEditor(text.value);
  const own = fields.find((field) => field.name === name);
  if (value === undefined) return own ? own.focus() : settings.set(name);
  byId("verdict").focus();
  if (own) {
    draft.set({ [name]: value });
    renew();
  } else {
    if (name === "disks") draft.set({ infer: "" });
    showDraft();
    settings.set(name, value);
  }
}

/** Shows the draft as it now is, and checks it after `pause` milliseconds. */
function renew(pause = 0) {
  showDraft();
  wait();
  timer = window.setTimeout(() => check(), pause);
}

showDraft();
text.addEventListener(
  "beforeinput",
  () => (isAllReplaced = text.selectionEnd - text.selectionStart === text.value.length),
);
text.oninput = () => {
  draft.type(text.value, !isAllReplaced);
  renew(TYPING_PAUSE);
};
options.addEventListener("input", () => {
  draft.set(
    Object.fromEntries(
      fields.map(({ name, type, checked, value }) => [name, type !== "checkbox" || checked ? value : ""]),
    ),
  );
  renew(TYPING_PAUSE);
});
options.addEventListener("submit", (event) => event.preventDefault());
byId("clear").onclick = () => {
  if (draft.isEmpty) return;
  draft.clear();
  renew();
};
byId("undo-text").onclick = () => {
  draft.undo();
  renew();
  text.focus();
};
byId("open-file").onclick = () => picker.click();
picker.onchange = () => {
  if (picker.files?.length) take([...picker.files]);
  // Otherwise picking the same file again, after editing it, would fire no change event.
  picker.value = "";
};
