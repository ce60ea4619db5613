import { byId, find, make, notify } from "./dom.js";
import { Thinker } from "./library.js";
import { Player } from "./player.js";

const TITLES = {
  optimal: "✓ Solved, and shortest",
  solved: "✓ Solved",
  unfinished: "✗ Unfinished",
  illegal: "✗ Illegal move",
  unreadable: "? Unreadable",
};
const MOST_FILE_BYTES = 5e6;
const TYPING_PAUSE = 200;

const text = find("#text", HTMLTextAreaElement);
const infer = find("#infer", HTMLInputElement);
const picker = find("#file", HTMLInputElement);
const thinker = new Thinker();
const player = new Player(byId("check-player"), thinker);
let fragment = "";
let timer = 0;

/** @param {string} newFragment */
export function open(newFragment) {
  fragment = newFragment;
  if (text.value) check();
}

export function close() {
  player.stop();
  thinker.interrupt();
}

async function check() {
  close();
  try {
    show(await thinker.ask("check", fragment, text.value, infer.checked));
  } catch (error) {
    notify(`That text cannot be checked: ${error}.`);
  }
}

/** @param {Checked} report */
function show({ verdict, message, line, remarks, reading, hasMoves }) {
  const className = verdict === "optimal" || verdict === "solved" ? "good" : "bad";
  Object.assign(byId("verdict"), { textContent: TITLES[verdict], className });
  byId("message").textContent = message;
  Object.assign(byId("quote"), { hidden: !line, textContent: line && `Line ${line.number}: ${line.quote}` });
  byId("remarks").replaceChildren(...remarks.map((remark) => make("p", remark)));
  byId("reading").textContent = reading.join(" ");
  byId("check-player").hidden = !hasMoves;
  if (hasMoves) player.begin("end");
}

/** @param {File | undefined} file */
async function read(file) {
  if (!file) return;
  if (file.size > MOST_FILE_BYTES) return notify("That file is over 5 MB; the hanoi command checks any size.");
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = { 0xff: "utf-16le", 0xfe: "utf-16be" }[bytes[0]] ?? "utf-8";
  const decoded = new TextDecoder(encoding).decode(bytes);
  if (decoded.includes("\0")) return notify("That file is not text; save it as plain text.");
  notify("");
  text.value = decoded;
  await check();
}

text.addEventListener("input", () => {
  clearTimeout(timer);
  timer = window.setTimeout(check, TYPING_PAUSE);
});
infer.addEventListener("change", check);
picker.addEventListener("change", () => read(picker.files?.[0]));
byId("check").addEventListener("dragover", (event) => event.preventDefault());
byId("check").addEventListener("drop", (event) => {
  if (event.dataTransfer?.files.length) event.preventDefault();
  read(event.dataTransfer?.files[0]);
});
