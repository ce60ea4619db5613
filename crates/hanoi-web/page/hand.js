import { Board } from "./board.js";
import { isShortcut } from "./dom.js";

export const HOW_TO_MOVE = "Drag a disk, tap two pegs, or press 1,\u00a02,\u00a03.";
/** A pointer that moves less than this taps. */
const DRAG_PIXELS = 6;

/** A board whose disks are lifted and dropped by pointer or keyboard. */
export class Hand {
  /** @type {GameState | null} */
  #state = null;
  /** @type {Roles | null} */
  #roles = null;
  /** @type {number | null} */
  #liftedFrom = null;
  /** @type {{x: number, y: number, isDrag: boolean} | null} */
  #press = null;

  /**
   * @param {HTMLElement} element
   * @param {(from: number, to: number) => void} move Plays a move and shows the result, or throws the rule that it breaks.
   * @param {(words: string, kind?: "refused") => void} say
   */
  constructor(element, move, say) {
    this.board = new Board(element, "button");
    this.move = move;
    this.say = say;
    element.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      this.#touch(this.board.pegUnder(event));
      this.#press = this.#liftedFrom === null ? null : { x: event.clientX, y: event.clientY, isDrag: false };
      element.setPointerCapture(event.pointerId);
    });
    element.addEventListener("pointermove", (event) => {
      if (!this.#press || !this.#lifted) return;
      this.#press.isDrag ||= Math.hypot(event.clientX - this.#press.x, event.clientY - this.#press.y) > DRAG_PIXELS;
      if (this.#press.isDrag) this.board.drag(this.#lifted, event);
    });
    element.addEventListener("pointerup", (event) => {
      if (this.#press?.isDrag && this.#liftedFrom !== null) this.#touch(this.board.pegUnder(event));
      this.#press = null;
    });
    element.addEventListener("pointercancel", () => {
      if (this.#press && this.#liftedFrom !== null) this.#touch(this.#liftedFrom);
      this.#press = null;
    });
    // A click without a pointer comes from the keyboard or a screen reader.
    element.addEventListener("click", (event) => {
      const peg = this.board.pegs.findIndex((peg) => event.target instanceof Node && peg.contains(event.target));
      if (event.detail === 0 && peg >= 0) this.#touch(peg);
    });
    document.addEventListener("keydown", (event) => {
      if (!element.closest("[hidden]") && isShortcut(event) && this.#takes(event.key.toLowerCase())) event.preventDefault();
    });
  }

  /**
   * @param {GameState} state
   * @param {Roles | null} roles
   */
  show(state, roles = null) {
    [this.#state, this.#roles, this.#liftedFrom] = [state, roles, null];
    this.board.show(state.board, { roles });
  }

  get #lifted() {
    return this.#liftedFrom === null ? 0 : (this.#state?.board.stacks[this.#liftedFrom].at(-1) ?? 0);
  }

  /**
   * @param {string} key
   * @returns Whether it is one of the board's.
   */
  #takes(key) {
    const { pegs } = this.board;
    const peg = key.length === 1 ? Math.max("123456789".indexOf(key), "abcdefghijklmnopqrstuvwxyz".indexOf(key)) : -1;
    const focused = pegs.findIndex((peg) => peg === document.activeElement);
    if (peg >= 0 && peg < pegs.length) this.#touch(peg);
    else if (key === "arrowleft") pegs.at(Math.max(focused, 0) - 1)?.focus();
    else if (key === "arrowright") pegs[(focused + 1) % pegs.length].focus();
    else if (key === "escape" && this.#liftedFrom !== null) this.#touch(this.#liftedFrom);
    else return false;
    return true;
  }

  /**
   * Lifts from a peg, or drops on it.
   * @param {number} peg
   */
  #touch(peg) {
    if (!this.#state || this.#state.isWon) return;
    const [from, { board }] = [this.#liftedFrom, this.#state];
    this.#liftedFrom = from === null && board.stacks[peg].length ? peg : null;
    if (from === null) {
      this.say(this.#liftedFrom === null ? `There is no disk on ${board.names[peg]}.` : `Disk ${this.#lifted} is lifted.`);
    } else if (from === peg) {
      this.say("Put back.");
    } else {
      try {
        return this.move(from, peg);
      } catch (rule) {
        this.say(`Illegal: ${rule}.`, "refused");
      }
    }
    this.board.show(board, { lifted: this.#lifted, roles: this.#roles });
  }
}
