/** @import { Store } from "./store.js" */
import { ownTexts, pileOf, replaced, restored } from "./pile.js";

const KEY = "hanoi.check.1";
/** The most characters of a draft to store. A browser holds about 5 million, and the games need room too. */
const MOST_STORED = 2e6;

/** @typedef {Record<"infer" | "any" | "template" | "after", string>} Options A ticked box is "on". */
/** @typedef {import("./pile.js").Pile & Options & { file: string }} Contents */

/**
 * @param {Record<string, any>} stored
 * @returns {Contents}
 */
function contentsOf(stored) {
  const [infer, any, template, after, file] = ["infer", "any", "template", "after", "file"].map((name) =>
    String(stored[name] ?? ""),
  );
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
    const { text } = this.contents;
    if (text) this.#change({}, !browser.get(KEY));
    const stored = pileOf(browser.object(KEY));
    this.isKept = !text || [stored.text, ...stored.aside].includes(text);
  }

  /**
   * @param {string} text As the user has typed or pasted it.
   * @param {boolean} isEdit Whether some of the text before it is left, so that it is still that file.
   */
  type(text, isEdit = false) {
    this.#cleared = undefined;
    this.#change({ text, isOwn: true, file: isEdit && text ? this.contents.file : "" });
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
    // A textarea turns every line break into \n, so do the same here.
    this.#change({ ...replaced(this.contents, text.replace(/\r\n?/g, "\n")), file });
  }

  clear() {
    this.#cleared ??= this.contents;
    this.#change(contentsOf({}));
  }

  get isEmpty() {
    return (
      !this.contents.aside.length && Object.values(this.contents).every((value) => typeof value !== "string" || !value)
    );
  }

  get canUndo() {
    return Boolean(this.#cleared) || this.contents.aside.length > 0;
  }

  /** Brings back what was cleared, or else the text that a file took the place of. */
  undo() {
    this.#change(this.#cleared ?? { ...restored(this.contents), file: "" });
    this.#cleared = undefined;
  }

  /** @param {Partial<Contents>} changes */
  #change(changes, isShared = true) {
    const known = [this.contents.text, ...this.contents.aside];
    this.contents = { ...this.contents, ...changes };
    keep(this.contents, this.#tab, Infinity);
    if (!isShared) return;
    // What another tab has stored is set aside, and not overwritten.
    const others = ownTexts(pileOf(this.#browser.object(KEY))).filter((text) => !known.includes(text));
    const aside = [...this.contents.aside, ...others];
    this.isKept = keep({ ...this.contents, aside }, this.#browser, MOST_STORED) || !this.contents.text;
  }
}

/**
 * Stores as much as fits, so that an earlier text never comes back in the place of this one.
 * @param {Contents} contents
 * @param {Store} store
 * @param {number} most Characters.
 * @returns Whether the text on show is stored.
 */
function keep(contents, store, most) {
  const [withoutText, withoutAside] = [{ text: "", file: "" }, { aside: [] }];
  const stored = [{}, withoutText, withoutAside, { ...withoutText, ...withoutAside }].find((less) => {
    const value = JSON.stringify({ ...contents, ...less });
    return value.length <= most && store.set(KEY, value);
  });
  return stored !== undefined && !("text" in stored);
}
