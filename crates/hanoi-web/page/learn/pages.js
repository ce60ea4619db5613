// A chapter's words, a page at a time, with the page's question.

/** @import { Page, Question } from "./chapters.js" */
import { work } from "../kept.js";
import { button, byId, make, markedUp } from "../parts/dom.js";

/**
 * @param {Page} page
 * @param {string} onward What the button to the next page says, once there is nothing left to answer.
 * @param {(place: number | undefined) => void} stage Puts the board at a place.
 */
export function showPage({ name, at, text, task = "", question }, onward, stage) {
  /** @param {Question["choices"][number] | undefined} chosen */
  const respond = (chosen) => {
    const isOpen = Boolean(question) && !chosen?.isRight;
    const choices = [...byId("choices").children];
    question?.choices.forEach((choice, index) => {
      choices[index].ariaPressed = String(choice === chosen);
      choices[index].className = choice.isRight && choice === chosen ? "right" : "";
    });
    const verdict =
      chosen &&
      Object.assign(make("strong", chosen.isRight ? "Right. " : "Not quite. "), {
        className: chosen.isRight ? "good" : "bad",
      });
    byId("reply").replaceChildren(...(verdict ? [verdict, ...markedUp(chosen.reply)] : []));
    Object.assign(byId("later"), {
      textContent: isOpen ? "Skip →" : `${onward} →`,
      className: chosen?.isRight ? "main" : "",
    });
  };
  /** @param {Question["choices"][number]} choice */
  const choose = (choice) => {
    if (choice.isRight) work.answer(name);
    // The learner may have moved the board, and the reply has to agree with it.
    stage((choice.isRight && question?.answerAt) || at);
    respond(choice);
  };
  byId("prose").replaceChildren(...text.map((paragraph) => make("p", ...markedUp(paragraph))));
  byId("task").replaceChildren(...markedUp(question?.text ?? task));
  byId("choices").replaceChildren(
    ...(question?.choices ?? []).map((choice) => button(choice.label, () => choose(choice))),
  );
  byId("choices").hidden = !question;
  respond(work.hasAnswered(name) ? question?.choices.find(({ isRight }) => isRight) : undefined);
}
