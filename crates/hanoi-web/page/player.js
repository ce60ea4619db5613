import { Board } from "./board.js";
import { enable, find, grouped, isShortcut, notify } from "./dom.js";

/** The slider has a stop for each move, up to this many. */
const MOST_STOPS = 1000n;

/** A board with controls that go through a worker's moves, forward and back. */
export class Player {
  #step = 0n;
  #length = 0n;
  #over = 1n;
  #timer = 0;

  /**
   * @param {HTMLElement} element
   * @param {import("./library.js").Thinker} thinker
   * @param {(moment: Moment, step: bigint) => void} onShow
   */
  constructor(element, thinker, onShow = () => {}) {
    element.append(find("#player", HTMLTemplateElement).content.cloneNode(true));
    /** @type {(name: string) => HTMLElement} */
    this.part = (name) => find(`.${name}`, HTMLElement, element);
    this.thinker = thinker;
    this.onShow = onShow;
    this.board = new Board(this.part("board"));
    this.slider = find(".slider", HTMLInputElement, element);
    this.field = find(".step", HTMLInputElement, element);
    this.speed = find(".speed", HTMLSelectElement, element);
    this.part("back").onclick = () => this.#jump(this.#step - 1n);
    this.part("forward").onclick = () => this.#jump(this.#step + 1n);
    this.part("over").onclick = () => this.#jump(this.#step + this.#over);
    this.part("toggle").onclick = () => (this.#timer ? this.pause() : this.#play());
    this.slider.oninput = () => this.#jump((BigInt(this.slider.value) * this.#length) / (this.#stops || 1n));
    this.field.onchange = () => {
      const [, digits, exponent] = /^(\d+)(?:e(\d\d?))?$/i.exec(this.field.value.replace(/[\s,_]/g, "")) ?? [];
      this.#jump(digits ? BigInt(digits) * 10n ** BigInt(exponent ?? 0) : this.#step);
    };
    document.addEventListener("keydown", (event) => {
      if (!element.offsetParent || !isShortcut(event)) return;
      if (event.key === "ArrowLeft") this.#jump(this.#step - 1n);
      if (event.key === "ArrowRight") this.#jump(this.#step + 1n);
    });
  }

  get #stops() {
    return this.#length < MOST_STOPS ? this.#length : MOST_STOPS;
  }

  /**
   * @param {bigint} length
   * @param {bigint} step
   * @param {string} remark
   */
  load(length, step, remark = "") {
    this.#length = length;
    this.slider.max = String(this.#stops);
    this.field.style.setProperty("--digits", String(String(length).length));
    this.part("length").textContent = `of ${grouped(length)}${remark}`;
    this.#jump(step);
  }

  pause() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.part("toggle").textContent = "Play";
    this.part("said").ariaLive = "polite";
  }

  #play() {
    this.#go(this.#step === this.#length ? 0n : this.#step + 1n);
    if (this.#step === this.#length) return this.pause();
    this.#timer = window.setTimeout(() => this.#play(), Number(this.speed.value));
    this.part("toggle").textContent = "Pause";
    // Speech cannot keep up with fast moves.
    this.part("said").ariaLive = Number(this.speed.value) > 1000 ? "polite" : "off";
  }

  /** @param {bigint} step */
  #jump(step) {
    this.pause();
    this.#go(step);
  }

  /** @param {bigint} step */
  #go(step) {
    this.#step = step < 0n ? 0n : step > this.#length ? this.#length : step;
    this.field.value = String(this.#step);
    const stop = (this.#step * this.#stops + this.#length / 2n) / (this.#length || 1n);
    Object.assign(this.slider, { value: String(stop), ariaValueText: `move ${this.#step}` });
    enable(this.part("back"), this.#step > 0n);
    ["forward", "over"].forEach((name) => enable(this.part(name), this.#step < this.#length));
    this.#show().catch((error) => notify(`That move cannot be shown: ${error}.`));
  }

  async #show() {
    if (this.thinker.isBusy) return;
    const step = this.#step;
    const moment = await this.thinker.ask("frame", String(step));
    this.#over = BigInt(moment.over ?? 1);
    this.part("over").hidden = !moment.stack;
    this.part("said").textContent = moment.said;
    this.board.show(moment.board, { milliseconds: Math.min(450, 0.8 * Number(this.speed.value)) });
    this.onShow(moment, step);
    if (step !== this.#step) await this.#show();
  }
}
