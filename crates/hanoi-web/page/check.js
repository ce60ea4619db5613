// The Check view. A verdict is on show only while it is about the text and the settings that are.

import { button, byId, find } from "./dom.js";
import { readText } from "./files.js";
import { Thinker } from "./library.js";
import * as marked from "./marked.js";
import { Player } from "./player.js";
import * as settings from "./settings.js";
import { tabStore } from "./storage.js";
import * as verdict from "./verdict.js";

const TYPING_PAUSE = 200;
const KEY = "hanoi.check.1";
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
let timer = 0;
/** Counts what has made a verdict, or a file that is being read, out of date. */
let changes = 0;
/** @type {number | null} The list that counts as the answer. */
let answer = null;
/** The text stays at its fault until the board is stepped through. */
let isFollowing = false;

const optionValues = () => Object.fromEntries(fields.map(({ name, type, checked, value }) => [name, type !== "checkbox" || checked ? value : ""]));

/** @param {string} newFragment */
export function open(newFragment) {
  fragment = newFragment;
  check();
}

export function close() {
  changes += 1;
  clearTimeout(timer);
  player.stop();
  thinker.interrupt();
}

/** @param {File} file */
export async function take(file) {
  withdraw("Opening…", file.name);
  const before = changes;
  try {
    const content = await readText(file);
    if (changes !== before) return;
    text.value = content;
    await check();
  } catch (reason) {
    if (changes !== before) return;
    verdict.withdraw("The file was not opened", `${file.name} ${reason}.`, ...(text.value ? [button("Check the text in the box", () => check())] : []));
  }
  byId("verdict").scrollIntoView({ block: "nearest" });
}

/**
 * @param {string} title
 * @param {string} message
 */
function withdraw(title, message) {
  close();
  verdict.withdraw(title, message);
  for (const id of ["lists", ...READING_CARDS]) byId(id).hidden = true;
}

/** Withdraws the verdict for the time of a check. The cards keep their room, so that the page does not jump at each key. */
function wait(keepsLists = false) {
  close();
  verdict.withdraw("Checking…", "");
  byId("lists").hidden ||= !keepsLists;
  for (const id of READING_CARDS) byId(id).classList.add("absent");
}

function keep() {
  tabStore.set(KEY, JSON.stringify({ ...optionValues(), text: text.value }));
  byId("unkept").hidden = !tabStore.isRefusing || !text.value;
  // An earlier text must not come back in the place of this one.
  if (tabStore.isRefusing) tabStore.set(KEY, "");
}

/**
 * @param {number | null} picked The list to check, if the user has picked one.
 * @param {number | null} move The one to show, if not the last.
 */
async function check(picked = null, move = null) {
  if (!picked) keep();
  if (!text.value.trim()) return withdraw("No list yet", "The verdict appears here as you paste or type.");
  wait(picked !== null);
  const isPicked = picked !== null && picked !== answer;
  try {
    const values = new URLSearchParams({ ...optionValues(), list: isPicked ? String(picked) : "" });
    const [report, parts] = await thinker.ask("check", fragment, text.value, String(values));
    if (picked) verdict.markList(picked);
    else verdict.showLists(report, check);
    answer = picked ? answer : report.list;
    verdict.show(report, isPicked, follow);
    showReading(report, parts, move);
  } catch (error) {
    withdraw("Not checked", `${error}.`.replace(/^./, (first) => first.toUpperCase()));
  }
}

/**
 * @param {Checked} report
 * @param {Part[]} parts
 * @param {number | null} move
 */
async function showReading(report, parts, move) {
  Object.assign(byId("marked-card"), { hidden: false, className: "card" });
  byId("reading").textContent = report.reading.join(" ");
  marked.show(report, parts, (list, move) => (list === report.list ? showMove(move) : check(list, move)));
  byId("check-player").hidden = !report.hasMoves;
  if (!report.hasMoves) return;
  isFollowing = move !== null;
  await player.begin(move === null ? "end" : "place", String(move));
  byId("check-player").classList.remove("absent");
}

/** @param {number} move */
async function showMove(move) {
  await player.jump("place", String(move));
  player.part("said").scrollIntoView({ block: "nearest" });
}

/** @param {Remedy} remedy */
function follow({ field: name, value }) {
  const own = fields.find((field) => field.name === name);
  if (value === null) return own ? own.focus() : settings.set(name, null);
  byId("verdict").focus();
  if (own) {
    own.checked = true;
    check();
  } else {
    find("[name=infer]", HTMLInputElement).checked &&= name !== "disks";
    settings.set(name, value);
  }
}

function checkSoon() {
  wait();
  timer = window.setTimeout(() => check(), TYPING_PAUSE);
}

const kept = tabStore.object(KEY);
text.value = kept.text ?? "";
fields.forEach((field) => (field.type === "checkbox" ? (field.checked = Boolean(kept[field.name])) : (field.value = kept[field.name] ?? "")));
text.addEventListener("input", checkSoon);
options.addEventListener("input", checkSoon);
options.addEventListener("submit", (event) => event.preventDefault());
window.addEventListener("pagehide", keep);
byId("open-file").onclick = () => picker.click();
picker.onchange = () => {
  if (picker.files?.[0]) take(picker.files[0]);
  // Or else the same file, once it has been mended, would be no change.
  picker.value = "";
};
