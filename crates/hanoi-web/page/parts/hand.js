/** @import { BoardState, GameState, Roles } from "#library" */
import { Board } from "./board.js";
import { isShortcut } from "./dom.js";

/** A pointer that moves at most this many pixels is a tap. A tapping finger slides by about half as much. */
const DRAG_PIXELS = 16;

/**
 * @typedef {object} Press
 * @property {number} pointer
 * @property {number} x
 * @property {number} y
 * @property {number} peg
 * @property {boolean} hasLifted Whether this press took the disk up.
 * @property {boolean} isDrag
 * @property {boolean} hasLeft Whether it has been over another peg than the disk's.
 */

/** Turns the pointer and the keyboard into touches of a board's pegs. */
export class Hand {
  /** @type {Parameters<Board["show"]> | null} */
  #shown = null;
  /** @type {Press | null} */
  #press = null;

  /**
   * @param {HTMLElement} element
   * @param {(peg: number, disk: number) => void} touch Lifts from a peg or drops on it, and shows the
   *   result. The disk is the one that was pointed at, or else 0.
   * @param {(key: string) => number | undefined} pegOfKey
   */
  constructor(element, touch, pegOfKey = () => undefined) {
    this.pegOfKey = pegOfKey;
    this.board = new Board(element, "button");
    this.touch = (/** @type {number} */ peg, disk = 0) => touch(peg, disk);
    element.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      const [peg, hasLifted] = [this.board.pegUnder(event), !this.#lifted];
      if (hasLifted) this.touch(peg, this.board.diskUnder(event));
      this.#press = {
        pointer: event.pointerId,
        x: event.clientX,
        y: event.clientY,
        peg,
        hasLifted,
        isDrag: false,
        hasLeft: false,
      };
      element.setPointerCapture(event.pointerId);
    });
    element.addEventListener("pointermove", (event) => {
      const press = this.#press;
      if (press?.pointer !== event.pointerId || !this.#lifted) return;
      press.isDrag ||= Math.hypot(event.clientX - press.x, event.clientY - press.y) > DRAG_PIXELS;
      press.hasLeft ||= this.board.pegUnder(event) !== this.#liftedFrom;
      if (press.isDrag) this.board.drag(this.#lifted, event);
    });
    element.addEventListener("pointerup", (event) => this.#release(event));
    element.addEventListener("pointercancel", (event) => this.#release(event));
    // A click without a pointer comes from the keyboard or a screen reader.
    element.addEventListener("click", (event) => {
      const peg = this.board.pegs.findIndex((peg) => event.target instanceof Node && peg.contains(event.target));
      if (event.detail === 0 && peg >= 0) this.touch(peg);
    });
    document.addEventListener("keydown", (event) => {
      if (element.offsetParent && isShortcut(event) && this.#takes(event.key.toLowerCase())) event.preventDefault();
    });
  }

  /**
   * @param {BoardState} board
   * @param {number} lifted The disk in the hand, or 0.
   * @param {Roles} [roles]
   */
  show(board, lifted, roles) {
    /** @type {Parameters<Board["show"]>} */
    const shown = [board, { lifted, roles }];
    // Drawing again would take a disk out of a drag.
    if (JSON.stringify(shown) !== JSON.stringify(this.#shown)) this.board.show(...(this.#shown = shown));
  }

  /**
   * A tower's goal is marked on its peg.
   * @param {GameState} state
   */
  showGame({ board, liftedFrom, goalPeg }) {
    const roles = { pegs: board.names.map((_, peg) => (peg === goalPeg ? ["goal"] : [])), disks: board.colours.length };
    this.show(board, liftedFrom === undefined ? 0 : (board.stacks[liftedFrom].at(-1) ?? 0), roles);
  }

  get #lifted() {
    return this.#shown?.[1]?.lifted ?? 0;
  }

  get #liftedFrom() {
    return this.#shown?.[0].stacks.findIndex((stack) => stack.includes(this.#lifted)) ?? -1;
  }

  /** @param {PointerEvent} event */
  #release(event) {
    const press = this.#press;
    if (press?.pointer !== event.pointerId) return;
    this.#press = null;
    if (!this.#shown || !this.#lifted) return;
    const peg = press.isDrag ? this.board.pegUnder(event) : press.peg;
    // A disk goes back only on a second tap, or at the end of a drag that went somewhere else.
    const isMeant = peg !== this.#liftedFrom || (press.isDrag ? press.hasLeft : !press.hasLifted);
    if (isMeant && event.type === "pointerup") this.touch(peg);
    else this.board.show(...this.#shown);
  }

  /**
   * @param {string} key
   * @returns Whether it is one of the board's.
   */
  #takes(key) {
    const { pegs } = this.board;
    const peg = this.pegOfKey(key);
    const focused = pegs.findIndex((peg) => peg === document.activeElement);
    if (peg !== undefined) this.touch(peg);
    else if (key === "arrowleft") pegs.at(Math.max(focused, 0) - 1)?.focus();
    else if (key === "arrowright") pegs[(focused + 1) % pegs.length].focus();
    else if (key === "escape" && this.#lifted) this.touch(this.#liftedFrom);
    else return false;
    return true;
  }
}
