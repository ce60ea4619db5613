// The text editor: CodeMirror, with marks for the running line and the lines at fault.

import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import { indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { EditorState, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

/** @typedef {import("@codemirror/view").DecorationSet} DecorationSet */

/** Marks that can be set. Each goes when its own text is changed. */
function markings() {
  /** @type {import("@codemirror/state").StateEffectType<DecorationSet>} */
  const set = StateEffect.define();
  const field = StateField.define({
    create: () => Decoration.none,
    update: (marks, { effects, changes }) =>
      effects.find((effect) => effect.is(set))?.value ??
      marks.update({ filter: (from, to) => !changes.touchesRange(from, to) }).map(changes),
    provide: (field) => EditorView.decorations.from(field),
  });
  return { set, field };
}

export class Editor {
  #view;
  #extensions;
  #places = markings();
  #faults = markings();

  /**
   * @param {HTMLElement} parent
   * @param {{ onEdit: (text: string) => void, onRun: () => void }} listeners
   */
  constructor(parent, { onEdit, onRun }) {
    const run = { key: "Mod-Enter", run: () => (onRun(), true) };
    this.#extensions = [
      lineNumbers(),
      history(),
      pythonLanguage,
      syntaxHighlighting(classHighlighter),
      indentUnit.of("    "),
      indentOnInput(),
      keymap.of([run, indentWithTab, ...defaultKeymap, ...historyKeymap]),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "Your Python. To leave it, press Escape and then Tab." }),
      // The page opens a dropped file in Check.
      EditorView.domEventHandlers({ drop: (event) => Boolean(event.dataTransfer?.files.length) }),
      EditorView.updateListener.of(({ docChanged }) => docChanged && onEdit(this.text)),
      this.#places.field,
      this.#faults.field,
    ];
    this.#view = new EditorView({ parent });
    this.text = "";
  }

  get text() {
    return this.#view.state.doc.toString();
  }

  /** Loads another program. This does not count as an edit, and clears the undo history. */
  set text(doc) {
    this.#view.setState(EditorState.create({ doc, extensions: this.#extensions }));
  }

  /** @param {import("#library").CodeLine[]} code */
  showPlaces(code) {
    const { doc } = this.#view.state;
    const marks = code.slice(0, doc.lines).flatMap(({ isRunning, note }, index) => {
      const mark = Decoration.line({ class: isRunning ? "running" : "waiting" });
      return isRunning || note ? [mark.range(doc.line(index + 1).from)] : [];
    });
    this.#view.dispatch({ effects: this.#places.set.of(Decoration.set(marks)) });
    this.#reveal(code.findIndex(({ isRunning }) => isRunning) + 1);
  }

  /** @param {number[]} lines From 1. */
  showFaults(lines) {
    const { doc } = this.#view.state;
    const marks = lines.flatMap((number) => {
      const { from, to, text } = doc.line(Math.min(number, doc.lines));
      return text.trim() ? [Decoration.mark({ class: "fault" }).range(from + text.search(/\S/), to)] : [];
    });
    this.#view.dispatch({ effects: this.#faults.set.of(Decoration.set(marks, true)) });
    this.#reveal(lines[0]);
  }

  /**
   * Scrolls to a line within the editor, and leaves the page where it is.
   * @param {number} [number]
   */
  #reveal(number) {
    const { state, scrollDOM } = this.#view;
    if (!number || number > state.doc.lines) return;
    const { top, bottom } = this.#view.lineBlockAt(state.doc.line(number).from);
    const isInView = top >= scrollDOM.scrollTop && bottom < scrollDOM.scrollTop + scrollDOM.clientHeight;
    if (!isInView) scrollDOM.scrollTop = top - scrollDOM.clientHeight / 2;
  }
}
