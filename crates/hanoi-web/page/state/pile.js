// A text that a link or a file may take the place of. What the user wrote is then set aside, and not lost.

/**
 * @typedef {object} Pile
 * @property {string} text The one on show.
 * @property {boolean} isOwn Whether the user has written or changed it.
 * @property {string[]} aside The user's earlier texts, the latest first.
 */

/**
 * @param {Record<string, any>} stored
 * @returns {Pile}
 */
export const pileOf = ({ text = "", isOwn = true, aside }) => ({
  text: String(text),
  isOwn: Boolean(isOwn),
  aside: Array.isArray(aside) ? aside.map(String) : [],
});

/** @param {Pile} pile */
const worthKeeping = ({ text, isOwn }) => (isOwn && text.trim() ? [text] : []);

/**
 * @param {Pile} pile
 * @returns All that the user wrote.
 */
export const ownTexts = (pile) => [...worthKeeping(pile), ...pile.aside];

/**
 * @param {Pile} pile
 * @param {string} text From a link or a file.
 * @returns {Pile}
 */
export function replaced(pile, text) {
  const own = ownTexts(pile);
  return { text, isOwn: own.includes(text), aside: own.filter((other) => other !== text) };
}

/**
 * @param {Pile} pile
 * @returns {Pile} With the latest text that was set aside on show again.
 */
export function restored(pile) {
  const [text, ...rest] = pile.aside;
  return text === undefined ? pile : { text, isOwn: true, aside: [...rest, ...worthKeeping(pile)] };
}
