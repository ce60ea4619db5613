/** @import { BoardState, Refused, Roles } from "#library" */
import { make, styled } from "./dom.js";

// In hundredths of the board's height.
const FLOOR = 85;
const SKY = 2;
const STACK_ROOM = 64;
const THICKEST = 14;
/** The board is taller from this many disks on. Above MOST_NUMBERED disks, their numbers no longer fit. */
const TALL_FROM = 15;
const MOST_NUMBERED = 36;

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** @typedef {{left: string, top: string}} Place */

/**
 * @typedef {object} Staging
 * @property {number} [lifted] The disk in the air.
 * @property {number} [milliseconds] A flight's time.
 * @property {Roles} [roles]
 * @property {number} [block] How many of the smallest disks are outlined as one.
 * @property {Refused} [refused]
 */

/** Draws pegs and disks, and flies the disks that change their place. */
export class Board {
  /** @type {HTMLElement[]} */
  pegs = [];
  /** @type {HTMLElement[]} */
  #disks = [];
  /** @type {HTMLElement | null} */
  #dragged = null;
  /** The outline around the disks that move as one. */
  #block = styled("div", "block");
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
   * @param {Staging} staging
   */
  show(state, { lifted = 0, milliseconds = 320, roles, block = 0, refused } = {}) {
    const shape = JSON.stringify([state.names, state.colours.length]);
    if (shape !== this.#shape) this.#build(state);
    const time = shape === this.#shape && !reducedMotion.matches ? milliseconds : 0;
    const dragged = this.#dragged;
    this.#shape = shape;
    this.#dragged = null;
    const words = state.stacks.map((stack, peg) => {
      const label = [state.names[peg], ...(roles?.pegs[peg] ?? [])].join(" ");
      return `${label}: ${stack.length ? `disks ${stack.join(", ")}` : "empty"}`;
    });
    if (this.pegTag === "div") this.element.ariaLabel = words.join("; ");
    this.#block.hidden = block < 2;
    state.stacks.forEach((stack, peg) => {
      if (this.pegTag === "button") this.pegs[peg].ariaLabel = `Peg ${words[peg]}`;
      this.pegs[peg].classList.toggle("lifting", stack.includes(lifted));
      this.pegs[peg].classList.toggle("refused", refused?.from === peg && !stack.includes(refused.disk));
      const labels = (roles?.pegs[peg] ?? []).map((role) => styled("b", `role ${role}`, role));
      this.pegs[peg].replaceChildren(styled("span", "label", make("span", state.names[peg]), " ", ...labels));
      // Disks that leave together keep their order in the air.
      let inAir = 0;
      for (const [level, disk] of [...stack.entries()].reverse()) {
        const element = this.#disks[disk - 1];
        // A disk that cannot land hangs over the peg that refuses it.
        const hangs = refused?.disk === disk && refused.from === peg && level === stack.length - 1;
        const left = `${(100 * ((hangs ? refused.to : peg) + 0.5)) / this.pegs.length}%`;
        const to = { left, top: `${disk === lifted || hangs ? SKY : FLOOR - (level + 1) * this.#thickness}%` };
        element.classList.toggle("lifted", disk === lifted || hangs);
        element.classList.toggle("refused", refused?.disk === disk);
        element.classList.toggle("idle", disk > (roles?.disks ?? disk));
        if (disk === 1 && block > 1) this.#enclose(block, to, time);
        if (fly(element, to, time, SKY + inAir * this.#thickness, element === dragged)) inAir += 1;
      }
    });
  }

  /**
   * @param {number} disks
   * @param {Place} top
   * @param {number} milliseconds
   */
  #enclose(disks, top, milliseconds) {
    Object.assign(this.#block.style, {
      width: this.#disks[disks - 1].style.width,
      height: `${(disks - 0.05) * this.#thickness}%`,
    });
    fly(this.#block, top, this.#block.style.left ? milliseconds : 0);
  }

  /** @param {PointerEvent} event */
  pegUnder(event) {
    const box = this.element.getBoundingClientRect();
    const peg = Math.floor(((event.clientX - box.left) / box.width) * this.pegs.length);
    return Math.max(0, Math.min(this.pegs.length - 1, peg));
  }

  /**
   * @param {PointerEvent} event
   * @returns The disk that it points at, or 0.
   */
  diskUnder(event) {
    return this.#disks.findIndex((disk) => disk === event.target) + 1;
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
    this.pegs = names.map((_, index) => {
      const peg = styled(this.pegTag, "peg");
      Object.assign(peg.style, { left: `${index * column}%`, width: `${column}%` });
      return peg;
    });
    this.#disks = colours.map(([fill, ink], index) => {
      const disk = make("div", colours.length <= MOST_NUMBERED ? String(index + 1) : "");
      Object.assign(disk, { className: "disk", ariaHidden: "true" });
      Object.assign(disk.style, {
        width: `${column * (0.22 + (0.7 * (index + 1)) / Math.max(3, colours.length))}%`,
        height: `${(colours.length <= MOST_NUMBERED ? 0.95 : 1.1) * this.#thickness}%`,
        fontSize: `min(1.2rem, ${0.9 * this.#thickness}cqh, ${0.6 * column}cqw)`,
      });
      disk.style.setProperty("--fill", `rgb(${fill})`);
      disk.style.setProperty("--number", `rgb(${ink})`);
      return disk;
    });
    this.element.classList.toggle("tall", colours.length >= TALL_FROM);
    this.element.replaceChildren(...this.pegs, this.#block, ...this.#disks);
  }
}

/**
 * @param {HTMLElement} disk
 * @param {Place} to
 * @param {number} milliseconds
 * @param {number} height Where it crosses over.
 * @returns Whether its place is a new one.
 */
function fly(disk, to, milliseconds, height = SKY, isDropped = false) {
  const from = { left: disk.style.left, top: disk.style.top };
  Object.assign(disk.style, to);
  if (from.left === disk.style.left && from.top === disk.style.top) return false;
  disk.getAnimations().forEach((animation) => animation.cancel());
  const isNear = Math.abs(parseFloat(from.left) - parseFloat(to.left)) < 2 || isDropped;
  const over = isNear ? [] : [from, to].map(({ left }) => ({ left, top: `${height}%` }));
  if (milliseconds)
    disk.animate([from, ...over, to], { duration: isNear ? milliseconds / 2 : milliseconds, easing: "ease-in-out" });
  return true;
}
