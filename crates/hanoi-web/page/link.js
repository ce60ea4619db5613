import { library } from "./library.js";
import { namesFor } from "./storage.js";

/**
 * A link as it stands in the address, without the fields that say nothing.
 * @param {Link} fields
 */
export function fragmentOf({ v, view, chapter, code, program, line, step, disks, ...puzzle }) {
  // A chapter's puzzle is always a tower from A to C, and a line says which move has been made.
  const place = line ? { line } : { step: step === "0" ? "" : step };
  const entries = Object.entries({ v, view, chapter, disks, ...(chapter ? {} : puzzle), code, program, ...place });
  return String(new URLSearchParams(entries.flatMap(([name, value]) => (value ? [[name, value]] : []))));
}

/**
 * @param {string} fragment
 * @returns {Link} Its fields with their defaults. It throws the reason if the link is damaged.
 */
export const readLink = (fragment) => JSON.parse(library.readLink(fragment));

/**
 * @param {Link} link
 * @returns {Description}
 */
export const describe = (link) => JSON.parse(library.describe(fragmentOf(link)));

/**
 * The link with the names that were last used for so many pegs, if they are sound.
 * @param {Link} link
 * @returns {Link}
 */
export const withKeptNames = (link) => edit(link, { names: namesFor(link.pegs) }).link ?? link;

/**
 * @param {Link} link
 * @param {Record<string, string>} edits The form's fields that have changed, as they were typed.
 * @returns {Edited}
 */
export const edit = (link, edits) => JSON.parse(library.edit(fragmentOf(link), String(new URLSearchParams(edits))));
