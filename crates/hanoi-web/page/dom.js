/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} root
 * @returns {T}
 */
export function find(selector, type, root = document) {
  const found = root.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`the page has no ${selector}`);
  return found;
}

/** @param {string} id */
export const byId = (id) => find(`#${id}`, HTMLElement);

/**
 * Text only ever enters the page this way, or by `textContent`.
 * @param {string} tag
 * @param {...(string | Node)} children
 */
export function make(tag, ...children) {
  const element = document.createElement(tag);
  element.append(...children);
  return element;
}

/**
 * Shows a picture from the library, which escapes every name in it.
 * @param {HTMLElement} holder
 * @param {string | null} svg
 */
export function showPicture(holder, svg) {
  holder.replaceChildren(svg ? new DOMParser().parseFromString(svg, "image/svg+xml").documentElement : "");
}

/**
 * A button that is off keeps the focus, which a disabled one would lose.
 * @param {HTMLElement} button
 * @param {boolean} isOn
 */
export function enable(button, isOn) {
  button.setAttribute("aria-disabled", String(!isOn));
}

/**
 * @param {Element} element
 * @param {boolean} isCurrent
 */
export function markCurrent(element, isCurrent) {
  if (isCurrent) element.setAttribute("aria-current", "true");
  else element.removeAttribute("aria-current");
}

/** @param {string} message Nothing, to clear it. */
export function notify(message) {
  Object.assign(byId("notice"), { textContent: message, hidden: !message });
}

/** @param {string | number | bigint} number */
export const grouped = (number) => BigInt(number).toLocaleString("en");

/**
 * Whether a key is the page's to take, and not a field's or the browser's.
 * @param {KeyboardEvent} event
 */
export function isShortcut(event) {
  const isTyping = event.target instanceof Element && event.target.matches("input:not([type=checkbox]), select, textarea");
  return !(isTyping || event.ctrlKey || event.metaKey || event.altKey);
}
