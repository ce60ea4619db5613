// The dialog that hands out a whole program.

/** @import { Link } from "#library" */
import * as library from "#library";

import { byId, find, make } from "../parts/dom.js";
import { fragmentOf } from "../state/link.js";

const dialog = find("#file-dialog", HTMLDialogElement);
const download = find("#download", HTMLAnchorElement);

/** @param {Link} link With its program, or else the textbook's, in its language. */
export function showSource(link) {
  const { dialects } = library.course();
  const { file, command } = dialects.find(({ name }) => name === link.code) ?? dialects[0];
  const source = library.source(fragmentOf(link));
  byId("file-name").textContent = file;
  byId("source").textContent = source;
  byId("copy").textContent = "Copy";
  byId("how-to-run").replaceChildren(
    "Run it with ",
    make("code", command),
    ". It then waits for you to type the number of disks.",
  );
  URL.revokeObjectURL(download.href);
  Object.assign(download, { href: URL.createObjectURL(new Blob([source])), download: file });
  dialog.showModal();
}

export function hideSource() {
  dialog.close();
}

byId("copy").onclick = async () => {
  try {
    await navigator.clipboard.writeText(byId("source").textContent);
    byId("copy").textContent = "Copied";
  } catch {
    getSelection()?.selectAllChildren(byId("source"));
    byId("how-to-run").textContent =
      "This browser does not let the page copy. The program is selected, for you to copy.";
  }
};
