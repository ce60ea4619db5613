// The page of the fourth chapter on which a learner writes real Python, runs it, and reads its marks.

/** @import { Moment, Outcome } from "#library" */
/** @import { Player } from "../parts/player.js" */
/** @import { Address } from "./learn.js" */
import * as library from "#library";

import { places, work } from "../kept.js";
import { button, byId, counted, find, make, markedUp, styled } from "../parts/dom.js";
import { load } from "../parts/packed.js";
import { Marker } from "../python/marker.js";
import { fragmentOf } from "../state/link.js";

/** How long the typing has to rest before a program's modules are loaded, in milliseconds. */
const TYPING_PAUSE = 400;
const MOST_DISKS = 8;

const size = find("#python-size", HTMLSelectElement);
const answer = find("#answer", HTMLInputElement);

export class PythonPage {
  #player;
  #marker;
  #clear;
  /** @type {Address | undefined} While this page is on show. */
  #address;
  /** @type {import("../python/editor.js").Editor | undefined} */
  #editor;
  /** The program as this tab last stored it. */
  #text = "";
  /** The lines that have been typed for the run on show. */
  #typed = "";
  #timer = 0;

  /**
   * @param {Player} player
   * @param {() => void} clear Shows that there is no run.
   */
  constructor(player, clear) {
    this.#player = player;
    this.#marker = new Marker(player.thinker);
    this.#clear = clear;
    size.append(
      ...Array.from({ length: MOST_DISKS }, (_, less) => new Option(counted(less + 1, "disk"), `${less + 1}`)),
    );
    size.onchange = () => void (player.moment && this.#run(""));
    byId("run-python").onclick = () => this.#run();
    byId("from-blanks").onclick = () => this.#begin(blanks() ?? "");
    byId("from-skeleton").onclick = () => this.#begin(skeleton());
    byId("earlier-python").onclick = () => this.#show(work.restore("python"));
    byId("asking").onsubmit = (event) => {
      event.preventDefault();
      this.#run(`${this.#typed}${answer.value}\n`, player.moment?.place);
    };
  }

  /** @param {Address} address */
  async open(address) {
    this.#address = address;
    byId("from-blanks").hidden = !blanks();
    const { text } = work.pile("python");
    this.#show(text || (blanks() ?? skeleton()));
    const { Editor } = await load("editor");
    this.#editor ??= new Editor(byId("python"), { onEdit: (text) => this.#edit(text), onRun: () => this.#run() });
    this.#editor.text = this.#text;
  }

  close() {
    this.#address = undefined;
    clearTimeout(this.#timer);
    this.#marker.close();
  }

  /** @param {Moment} moment */
  showMoment({ code, output = "", place, length }) {
    this.#editor?.showPlaces(code);
    byId("output").textContent = output;
    byId("output").scrollTop = byId("output").scrollHeight;
    byId("asking").classList.toggle("later", place !== length);
  }

  /** @param {string} text A fresh start, which sets the learner's own program aside. */
  #begin(text) {
    work.replace("python", text);
    this.#show(text);
  }

  /** @param {string} text */
  #show(text) {
    if (this.#editor) this.#editor.text = text;
    // A different program gets a fresh sandbox, so that the last one cannot affect it.
    if (text !== this.#text) this.#marker.close();
    size.value = "";
    byId("python-marks").replaceChildren();
    this.#take(text, 0);
  }

  /** @param {string} text */
  #edit(text) {
    work.edit("python", this.#text, text);
    // The advice stays, to be worked from.
    const verdict = byId("python-marks").querySelector(".verdict");
    verdict?.replaceWith(styled("p", "quiet", "You have changed it since the last run."));
    byId("python-marks")
      .querySelectorAll(".breach, .how")
      .forEach((part) => part.remove());
    this.#take(text, TYPING_PAUSE);
  }

  /**
   * @param {string} text What the editor now has.
   * @param {number} pause
   */
  #take(text, pause) {
    this.#text = text;
    this.#address?.note({ python: text });
    byId("earlier-python").hidden = !work.pile("python").aside.length;
    this.#marker.stop();
    this.#showNoRun();
    clearTimeout(this.#timer);
    // If that fails, Run says so.
    this.#timer = window.setTimeout(() => this.#marker.prepare(text).catch(() => {}), pause);
  }

  #showNoRun() {
    this.#clear();
    // CodeMirror refuses a change from within its own update listener.
    queueMicrotask(() => this.#editor?.showPlaces([]));
    byId("output").textContent = "";
    byId("asking").hidden = true;
  }

  /**
   * @param {string} [typed] The lines for a program that has been marked. Without them, it is marked afresh.
   * @param {string} [place] Where the run had got to before the last of them.
   */
  async #run(typed, place) {
    const player = this.#player;
    this.#typed = typed ?? "";
    this.#marker.stop();
    player.stop();
    byId("asking").hidden = true;
    if (typed === undefined) byId("python-marks").replaceChildren(styled("p", "verdict quiet", "Running…"));
    /** @type {Outcome | undefined} */
    let outcome;
    try {
      outcome = await this.#marker.mark(this.#text, Number(size.value) || undefined, typed);
    } catch (reason) {
      this.#marker.close();
      byId("python-marks").dataset.bug = "";
      byId("python-marks").replaceChildren(styled("p", "verdict refused", `It was not marked: ${reason}.`));
      this.#editor?.showFaults([]);
      return this.#showNoRun();
    }
    if (!outcome) return;
    const { hasRun, isAsking, endsBadly, breach, lines } = outcome;
    showMarks(outcome, (place) => player.jump("stride", "line").then(() => player.jump("place", place)));
    if (!hasRun) this.#showNoRun();
    else if (breach && !isAsking) await player.begin("place", breach[1]);
    else if (isAsking || endsBadly) await player.begin("end");
    else await player.begin("place", place ?? "1");
    this.#editor?.showFaults(lines);
    byId("python-marks").scrollIntoView({ block: "nearest" });
    if (isAsking) {
      byId("asking").hidden = false;
      answer.value = this.#typed ? "" : "3";
      answer.focus();
      answer.select();
      byId("output-card").scrollIntoView({ block: "nearest" });
    } else if (hasRun && !endsBadly) {
      player.part("scene").scrollIntoView({ block: "nearest" });
      player.play(true);
    }
    // The answer's field is now hidden, so move the focus to where the arrow keys step.
    if (place && !isAsking) player.part("toggle").focus({ preventScroll: true });
  }
}

/**
 * The library's programs read the number of disks without a word. Here a person types it.
 * @param {string} source
 */
const prompting = (source) => source.replace("input()", 'input("How many disks? ")');

const skeleton = () => prompting(library.skeleton());

/** The learner's blanks as a program, once they are all filled in. */
function blanks() {
  try {
    return places.link.program ? prompting(library.source(fragmentOf({ ...places.link, code: "" }))) : undefined;
  } catch {
    return undefined;
  }
}

/**
 * @param {Outcome} outcome
 * @param {(place: string) => void} goTo
 */
function showMarks({ hasPassed, headline, bug = "", lines, finding, hint, error, breach, how }, goTo) {
  const place = lines.length ? `${lines.length > 1 ? "Lines" : "Line"} ${lines.join(" and ")}: ` : "";
  const parts = [
    styled("p", `verdict ${hasPassed ? "won" : hasPassed === false ? "refused" : ""}`, headline),
    finding && make("p", make("strong", place), finding),
    hint && make("p", make("strong", "Hint: "), ...(hasPassed === undefined ? markedUp(hint) : [hint])),
    error && styled("p", "quiet", "Python says: ", make("code", error)),
    breach &&
      styled(
        "p",
        "breach",
        `${breach[0]} `,
        button("Show it", () => goTo(breach[1])),
      ),
    how && hasPassed !== false && styled("p", "quiet how", how),
  ];
  byId("python-marks").replaceChildren(...parts.filter((part) => part instanceof HTMLElement));
  byId("python-marks").dataset.bug = bug;
}
