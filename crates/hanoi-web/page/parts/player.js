/** @import { Action, BoardState, Moment } from "#library" */
import { Board } from "./board.js";
import { enable, find, grouped, onArrows } from "./dom.js";

/** The slider has a stop for each step, up to this many. */
const MOST_STOPS = 1000n;
/** While playing in a hurry, a line that makes no move takes this fraction of a step's time. */
const HURRY = 0.25;
const BUTTONS = /** @type {const} */ (["start", "back", "forward", "over", "end"]);

/** @typedef {[code: string, levels: number, wantsGraph: boolean]} Wants What is shown beside the board. */

/** A board with controls that move a worker's cursor, forward and back. */
export class Player {
  /** @type {Moment | null} The one on show. */
  moment = null;
  #isReady = false;
  /** @type {object | null} Stands for one spell of playing. */
  #spell = null;
  /** @type {string | null} Where the slider went while the worker was busy. */
  #slidTo = null;
  #remark = "";

  /**
   * @param {HTMLElement} element
   * @param {import("./thinker.js").Thinker} thinker
   * @param {(moment: Moment) => void} onShow
   * @param {() => Wants} wants
   */
  constructor(element, thinker, onShow = () => {}, wants = () => ["python", 1, false]) {
    element.append(find("#player", HTMLTemplateElement).content.cloneNode(true));
    /** @type {(name: string) => HTMLElement} */
    this.part = (name) => find(`.${name}`, HTMLElement, element);
    this.thinker = thinker;
    this.onShow = onShow;
    this.wants = wants;
    this.board = new Board(this.part("board"));
    this.slider = find(".slider", HTMLInputElement, element);
    this.field = find(".step", HTMLInputElement, element);
    this.speed = find(".speed", HTMLSelectElement, element);
    this.stride = find(".stride", HTMLSelectElement, element);
    BUTTONS.forEach((action) => (this.part(action).onclick = () => this.jump(action)));
    this.part("toggle").onclick = () => (this.#spell ? this.pause() : this.play());
    this.stride.onchange = () => this.jump("stride", this.stride.value);
    this.slider.oninput = () => this.#slide();
    this.field.onfocus = () => {
      this.pause();
      this.field.select();
    };
    this.field.onchange = () => this.jump("move", this.field.value);
    this.field.onkeydown = (event) => void (event.key === "Enter" && this.jump("move", this.field.value));
    onArrows(element, (isForward, event) => {
      if (!(event.repeat && thinker.isBusy)) this.jump(isForward ? "forward" : "back");
    });
  }

  /**
   * Shows a board that cannot be stepped through, or not yet.
   * @param {BoardState} board
   * @param {string} words
   */
  wait(board, words) {
    this.stop();
    this.board.show(board, { milliseconds: 0 });
    this.#say(words);
    [...BUTTONS, "toggle"].forEach((name) => enable(this.part(name), false));
    this.part("options").classList.add("waiting");
    this.part("now").replaceChildren();
  }

  /**
   * Takes up the cursor that the worker has just been given.
   * @param {Action} action
   * @param {string} remark For the number of moves.
   */
  begin(action, value = "", remark = "") {
    [this.#isReady, this.#remark] = [true, remark];
    return this.go(action, value);
  }

  /** Lets go of the cursor. */
  stop() {
    this.pause();
    [this.#isReady, this.#slidTo, this.moment] = [false, null, null];
  }

  pause() {
    this.#spell = null;
    this.part("toggle").textContent = "Play";
    this.part("said").ariaLive = "polite";
  }

  async play(hurries = false) {
    if (!this.#isReady) return;
    const spell = (this.#spell = {});
    this.part("toggle").textContent = "Pause";
    while (this.#spell === spell) {
      const [made, pace] = [this.moment?.made, Number(this.speed.value)];
      // Speech cannot keep up with fast steps.
      this.part("said").ariaLive = pace > 1000 && !hurries ? "polite" : "off";
      await this.go(this.#isAtEnd ? "start" : "forward");
      if (this.#spell === spell && this.#isAtEnd) return this.pause();
      await new Promise((wake) => setTimeout(wake, hurries && made === this.moment?.made ? HURRY * pace : pace));
    }
  }

  /** @param {Action} action */
  jump(action, value = "") {
    this.pause();
    return this.go(action, value);
  }

  /** @param {Action} action */
  async go(action, value = "") {
    if (!this.#isReady) return;
    try {
      this.#show(await this.thinker.ask("go", action, value, ...this.wants()), action);
    } catch (error) {
      this.pause();
      this.field.ariaInvalid = String(action === "move");
      this.#say(`That move cannot be shown: ${error}.`, "refused");
    }
    const place = this.#slidTo;
    this.#slidTo = null;
    if (place !== null) await this.go("place", place);
  }

  get #isAtEnd() {
    return this.moment?.place === this.moment?.length;
  }

  #slide() {
    const place = String(
      (BigInt(this.slider.value) * BigInt(this.moment?.length ?? 0)) / (BigInt(this.slider.max) || 1n),
    );
    this.pause();
    if (this.thinker.isBusy) this.#slidTo = place;
    else this.go("place", place);
  }

  /**
   * @param {string} words
   * @param {string} kind
   */
  #say(words, kind = "") {
    Object.assign(this.part("said"), { textContent: words, className: `words said ${kind}` });
  }

  /**
   * @param {Moment} moment
   * @param {Action} action
   */
  #show(moment, action) {
    const { board, roles, refused, made, moves } = moment;
    const [place, length] = [BigInt(moment.place), BigInt(moment.length)];
    const stops = length < MOST_STOPS ? length : MOST_STOPS;
    this.moment = moment;
    this.#say(moment.said, refused ? "refused" : place === length ? "last" : "");
    this.board.show(board, { roles, refused, milliseconds: Math.min(450, 0.8 * Number(this.speed.value)) });
    BUTTONS.forEach((name) =>
      enable(this.part(name), name === "start" || name === "back" ? place > 0n : place < length),
    );
    enable(this.part("toggle"), length > 0n);
    this.part("options").classList.remove("waiting");
    this.part("over").hidden = this.stride.hidden = !moment.hasProgram;
    this.stride.value = moment.isByLine ? "line" : "move";
    if (this.#slidTo === null) {
      const value = String((place * stops + length / 2n) / (length || 1n));
      Object.assign(this.slider, {
        max: String(stops),
        value,
        ariaValueText: `${this.stride.value} ${place} of ${length}`,
      });
    }
    // What is being typed stays as it is.
    if (document.activeElement !== this.field || action === "move")
      Object.assign(this.field, { value: made, ariaInvalid: "false" });
    this.field.style.setProperty("--digits", String(Math.max(4, moves.length)));
    this.part("length").textContent = `of ${grouped(moves)}${this.#remark}`;
    this.onShow(moment);
  }
}
