// The card that gives a check's verdict, its advice, and the choice of a list.

/** @import { Checked, Remedy, Verdict } from "#library" */
import { button, byId, find, make, styled } from "../parts/dom.js";

/** @type {Record<Verdict, string>} */
const TITLES = {
  optimal: "✓ Solved, and shortest",
  solved: "✓ Solved",
  unfinished: "✗ Unfinished",
  illegal: "✗ Illegal move",
  unreadable: "? Unreadable",
};

const lists = find("#lists div", HTMLElement);

/**
 * Takes the verdict down, and says why there is none.
 * @param {string} title
 * @param {string} message
 * @param {...HTMLElement} controls
 */
export function withdraw(title, message, ...controls) {
  Object.assign(byId("verdict"), { textContent: title, className: "" });
  byId("message").textContent = message;
  byId("advice").replaceChildren(...(controls.length ? [styled("div", "buttons", ...controls)] : []));
}

/**
 * @param {Checked} report
 * @param {boolean} isPicked Whether its list is the user's choice, and not the text's answer.
 * @param {(remedy: Remedy) => void} follow
 * @param {HTMLElement} [toFault] A button that leads to the fault in the text.
 */
export function show({ verdict, message, diagnosis, remarks, remedies, list }, isPicked, follow, toFault) {
  const controls = [
    ...new Map(remedies.map((remedy) => [remedy.label, button(remedy.label, () => follow(remedy))])).values(),
  ];
  withdraw(
    `${isPicked ? `List ${list}: ` : ""}${TITLES[verdict]}`,
    message,
    ...controls,
    ...(toFault ? [toFault] : []),
  );
  byId("verdict").className = verdict === "optimal" || verdict === "solved" ? "good" : "bad";
  const bug =
    diagnosis &&
    styled(
      "div",
      "diagnosis",
      make("strong", "If a recursion made these moves"),
      ...diagnosis.map((words) => make("p", words)),
    );
  byId("advice").prepend(bug ?? "", ...remarks.map((remark) => make("p", remark)));
}

/**
 * @param {Pick<Checked, "list" | "lists">} report With the list that counts.
 * @param {(list: number) => void} pick
 */
export function showLists({ list: answer, lists: all }, pick) {
  byId("lists").hidden = all.length < (answer ? 2 : 1);
  find("#lists legend", HTMLElement).textContent = answer
    ? `Of ${all.length} lists, list ${answer} counts. Pick another to check it.`
    : "No list counts as the answer. Pick one to check it.";
  lists.replaceChildren(
    ...all.map(([line, verdict], index) => {
      const radio = Object.assign(make("input"), { type: "radio", name: "list", onchange: () => pick(index + 1) });
      const words = `List ${index + 1}, from line ${line}: ${TITLES[verdict].slice(2).toLowerCase()}`;
      return make("label", radio, make("span", words, index + 1 === answer ? make("strong", " (counts)") : ""));
    }),
  );
  if (answer) markList(answer);
}

/** @param {number} list */
export function markList(list) {
  const radio = lists.querySelectorAll("input")[list - 1];
  if (!radio) return;
  radio.checked = true;
  lists.scrollTop = radio.offsetTop - lists.offsetTop - lists.clientHeight / 2;
}
