// The dialog in which a start and a goal are set by moving their disks.

/** @import { BoardState, Link } from "#library" */
import * as library from "#library";

import { fragmentOf } from "../state/link.js";
import { byId, find } from "./dom.js";
import { Hand } from "./hand.js";

const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

const dialog = find("#arranging", HTMLDialogElement);

/** One end of the puzzle. Any of its disks may go to any peg. */
class End {
  /** @type {BoardState} */
  #board = { names: [], stacks: [], colours: [] };
  #lifted = 0;

  /** @param {string} id */
  constructor(id) {
    this.hand = new Hand(byId(id), (peg, disk) => this.#touch(peg, disk));
  }

  /** @param {BoardState} board */
  show(board, lifted = 0) {
    [this.#board, this.#lifted] = [board, lifted];
    this.hand.show(board, lifted);
  }

  /** Puts a lifted disk back, and says whether there was one. */
  putBack() {
    const hadOne = this.#lifted > 0;
    this.show(this.#board);
    return hadOne;
  }

  /** As a link has it: each disk's peg, from the largest down. */
  get word() {
    const { colours, stacks } = this.#board;
    return colours
      .map((_, index) => LETTERS[stacks.findIndex((stack) => stack.includes(index + 1))])
      .reverse()
      .join("");
  }

  /**
   * @param {number} peg
   * @param {number} disk
   */
  #touch(peg, disk) {
    const [board, lifted] = [this.#board, this.#lifted];
    if (!lifted) return this.show(board, disk || (board.stacks[peg].at(-1) ?? 0));
    const stacks = board.stacks.map((stack) => stack.filter((other) => other !== lifted));
    stacks[peg] = [...stacks[peg], lifted].sort((lower, upper) => upper - lower);
    this.show({ ...board, stacks });
  }
}

const [start, goal] = [new End("arrange-start"), new End("arrange-goal")];

/**
 * @param {Link} link
 * @param {(link: Link) => void} goTo
 */
export function open(link, goTo) {
  const preview = library.preview(fragmentOf(link));
  start.show(preview.start);
  goal.show(preview.goal);
  byId("arranged").onclick = () =>
    goTo({ ...link, from: start.word, to: goal.word, step: "0", line: link.line && "0" });
  const words = () => `${start.word} ${goal.word}`;
  const before = words();
  // Escape, or a phone's Back.
  dialog.oncancel = (event) => {
    const isBusy = [start, goal].filter((end) => end.putBack()).length > 0;
    if (isBusy || (words() !== before && !confirm("Give up this arrangement?"))) event.preventDefault();
  };
  dialog.showModal();
}

export function close() {
  dialog.close();
}
