// Texts that come as a file, or are dropped on the page.

const MOST_FILE_BYTES = 5e6;

/**
 * Fails with the cause and the way out.
 * @param {File} file
 * @returns {Promise<string>}
 */
export function readText(file) {
  return new Promise((resolve, reject) => {
    if (file.size > MOST_FILE_BYTES) return reject("is over 5 MB; the hanoi command checks any size");
    // Unlike `file.text()`, this knows UTF-16 by its mark.
    const reader = new FileReader();
    reader.onerror = () => reject("cannot be read; open one file, and not a folder");
    reader.onload = () => {
      const text = String(reader.result);
      if (text.includes("\0")) reject("is not text; save it as plain text, in UTF-8");
      else resolve(text);
    };
    reader.readAsText(file);
  });
}

/**
 * A browser would leave the page for a file or an address that is dropped on it.
 * @param {(files: File[]) => void} take
 */
export function onDrop(take) {
  document.addEventListener("dragover", (event) => isForAField(event) || event.preventDefault());
  document.addEventListener("drop", (event) => {
    if (isForAField(event)) return;
    event.preventDefault();
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length) take(files);
  });
}

/** @param {DragEvent} event */
function isForAField({ target, dataTransfer }) {
  return (
    target instanceof Element && target.matches("textarea, input:read-write") && !dataTransfer?.types.includes("Files")
  );
}
