/** @import { Store } from "./store.js" */
import { pileOf, replaced, restored } from "./pile.js";

const KEY = "hanoi.check.1";
/** A browser stores about 5 million characters in all, and the games need their share. */
const MOST_STORED = 2e6;

/** @typedef {Record<"infer" | "any" | "template" | "after", string>} Options A ticked box is "on". */
/** @typedef {import("./pile.js").Pile & Options & { file: string }} Contents */

/**
 * @param {Record<string, any>} stored
 * @returns {Contents}
 */
function contentsOf(stored) {
  const [infer, any, template, after, file] = ["infer", "any", "template", "after", "file"].map((name) => String(stored[name] ?? ""));
  return { ...pileOf(stored), infer, any, template, after, file };
}

/** What is in Check. Each tab has its own, and a new tab begins with the last that was changed. */
export class Draft {
  /** @type {Contents} */
  contents;
  /** Whether the text will be there once the page has been closed. */
  isKept = true;
  /** @type {Contents | undefined} What Clear has just taken. It is not stored, so that the next user cannot find it. */
  #cleared;
  #browser;
  #tab;

  /**
   * @param {Store} browser
   * @param {Store} tab
   */
  constructor(browser, tab) {
    this.#browser = browser;
    this.#tab = tab;
    this.contents = contentsOf((tab.get(KEY) ? tab : browser).object(KEY));
    if (this.contents.text) this.#keepIn(tab);
    if (this.contents.text && !browser.get(KEY)) this.#keepIn(browser);
    this.isKept = this.contents.text.length < MOST_STORED;
  }

  /** @param {string} text As the user has typed or pasted it. */
  type(text) {
    const { text: before, file } = this.contents;
    // A file keeps its name through an edit at one place, and not when all is pasted over.
    const isEdit = [[0, 8], [-8]].some((part) => before.slice(...part) === text.slice(...part));
    this.#change({ text, isOwn: true, file: isEdit ? file : "" });
  }

  /** @param {Partial<Options>} options */
  set(options) {
    this.#change(options);
  }

  /**
   * @param {string} file Its name.
   * @param {string} text
   */
  open(file, text) {
    // As the box will have it.
    this.#change({ ...replaced(this.contents, text.replace(/\r\n?/g, "\n")), file });
  }

  clear() {
    const cleared = this.contents;
    this.#change(contentsOf({}));
    this.#cleared = cleared;
  }

  get isEmpty() {
    return JSON.stringify({ ...this.contents, isOwn: true }) === JSON.stringify(contentsOf({}));
  }

  get canUndo() {
    return Boolean(this.#cleared) || this.contents.aside.length > 0;
  }

  /** Brings back what was cleared, or else the text that a file took the place of. */
  undo() {
    this.#change(this.#cleared ?? { ...restored(this.contents), file: "" });
  }

  /** @param {Partial<Contents>} changes */
  #change(changes) {
    [this.contents, this.#cleared] = [{ ...this.contents, ...changes }, undefined];
    this.#keepIn(this.#tab);
    this.isKept = this.#keepIn(this.#browser);
  }

  /**
   * Stores as much as fits, so that an earlier text never comes back in the place of this one.
   * @param {Store} store
   * @returns Whether that is all of it.
   */
  #keepIn(store) {
    const most = store === this.#browser ? MOST_STORED : Infinity;
    const all = this.contents;
    const withoutText = { ...all, text: "", file: "" };
    const choices = [all, withoutText, { ...withoutText, aside: [] }].map((contents) => JSON.stringify(contents));
    return choices.findIndex((choice) => choice.length <= most && store.set(KEY, choice)) === 0;
  }
}
