import { make } from "./dom.js";

// In hundredths of the board's height.
const FLOOR = 85;
const SKY = 2;
const STACK_ROOM = 64;
const THICKEST = 12.5;
/** With more disks than this the board grows, and with many more their numbers no longer fit. */
const TALL_FROM = 15;
const MOST_NUMBERED = 36;

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** @typedef {{left: string, top: string}} Place */

/** Draws pegs and disks, and flies the disks that change their place. */
export class Board {
  /** @type {HTMLElement[]} */
  pegs = [];
  /** @type {HTMLElement[]} */
  #disks = [];
  /** @type {HTMLElement | null} */
  #dragged = null;
  #shape = "";
  #thickness = THICKEST;

  /**
   * @param {HTMLElement} element
   * @param {"button" | "div"} pegTag
   */
  constructor(element, pegTag = "div") {
    this.element = element;
    this.pegTag = pegTag;
  }

  /**
   * @param {BoardState} state
   * @param {{lifted?: number, milliseconds?: number}} options The disk in the air, and a flight's time.
   */
  show(state, { lifted = 0, milliseconds = 320 } = {}) {
    const shape = JSON.stringify([state.names, state.colours.length]);
    if (shape !== this.#shape) this.#build(state);
    const time = shape === this.#shape && !reducedMotion.matches ? milliseconds : 0;
    const dragged = this.#dragged;
    this.#shape = shape;
    this.#dragged = null;
    const words = state.stacks.map((stack, peg) => `${state.names[peg]}: ${stack.length ? `disks ${stack.join(", ")}` : "empty"}`);
    if (this.pegTag === "div") this.element.ariaLabel = words.join("; ");
    state.stacks.forEach((stack, peg) => {
      if (this.pegTag === "button") this.pegs[peg].ariaLabel = `Peg ${words[peg]}`;
      this.pegs[peg].classList.toggle("source", stack.includes(lifted));
      stack.forEach((disk, level) => {
        const top = disk === lifted ? SKY : FLOOR - (level + 1) * this.#thickness;
        this.#disks[disk - 1].classList.toggle("lifted", disk === lifted);
        fly(this.#disks[disk - 1], { left: `${(100 * (peg + 0.5)) / this.pegs.length}%`, top: `${top}%` }, time, this.#disks[disk - 1] === dragged);
      });
    });
  }

  /** @param {PointerEvent} event */
  pegUnder(event) {
    const box = this.element.getBoundingClientRect();
    const peg = Math.floor(((event.clientX - box.left) / box.width) * this.pegs.length);
    return Math.max(0, Math.min(this.pegs.length - 1, peg));
  }

  /**
   * @param {number} disk
   * @param {PointerEvent} event
   */
  drag(disk, event) {
    const box = this.element.getBoundingClientRect();
    /** @type {(share: number, most: number) => string} */
    const within = (share, most) => `${Math.max(0, Math.min(most, 100 * share))}%`;
    const top = (event.clientY - box.top) / box.height - this.#thickness / 200;
    this.#dragged = this.#disks[disk - 1];
    fly(this.#dragged, { left: within((event.clientX - box.left) / box.width, 100), top: within(top, FLOOR) }, 0);
  }

  /** @param {BoardState} state */
  #build({ names, colours }) {
    const column = 100 / names.length;
    this.#thickness = Math.min(THICKEST, STACK_ROOM / colours.length);
    this.pegs = names.map((name, index) => {
      const peg = make(this.pegTag, make("span", name));
      peg.className = "peg";
      Object.assign(peg.style, { left: `${index * column}%`, width: `${column}%` });
      return peg;
    });
    this.#disks = colours.map(([fill, ink], index) => {
      const disk = make("div", colours.length <= MOST_NUMBERED ? String(index + 1) : "");
      Object.assign(disk, { className: "disk", ariaHidden: "true" });
      Object.assign(disk.style, {
        width: `${column * (0.22 + (0.7 * (index + 1)) / Math.max(3, colours.length))}%`,
        height: `${0.95 * this.#thickness}%`,
        fontSize: `min(1.2rem, ${0.9 * this.#thickness}cqh)`,
        background: `rgb(${fill})`,
        color: `rgb(${ink})`,
      });
      return disk;
    });
    this.element.classList.toggle("tall", colours.length >= TALL_FROM);
    this.element.replaceChildren(...this.pegs, ...this.#disks);
  }
}

/**
 * @param {HTMLElement} disk
 * @param {Place} to
 * @param {number} milliseconds
 */
function fly(disk, to, milliseconds, isDropped = false) {
  const from = { left: disk.style.left, top: disk.style.top };
  Object.assign(disk.style, to);
  if (from.left === disk.style.left && from.top === disk.style.top) return;
  disk.getAnimations().forEach((animation) => animation.cancel());
  if (!milliseconds) return;
  const isNear = Math.abs(parseFloat(from.left) - parseFloat(to.left)) < 2 || isDropped;
  const over = isNear ? [] : [from, to].map(({ left }) => ({ left, top: `${SKY}%` }));
  disk.animate([from, ...over, to], { duration: isNear ? milliseconds / 2 : milliseconds, easing: "ease-in-out" });
}
