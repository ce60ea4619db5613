import { library } from "./library.js";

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
