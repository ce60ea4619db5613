// Loaded before a student's rewritten program, to give it the name `hanoi__harness`.

/** @type {{ env: Record<string, string>, exit(status: number): never }} */
const node = Reflect.get(globalThis, "process");
let hasBegun = false;

/** @param {unknown} move */
function line(move) {
  const hasWords = !Array.isArray(move) && Object(move).toString !== Object.prototype.toString;
  return hasWords ? String(move) : JSON.stringify(move);
}

Object.assign(globalThis, {
  // Tutorials print into a web page.
  document: { write: console.log, writeln: console.log },
  alert: console.log,

  hanoi__harness: {
    size: () => Number(node.env.HANOI_DISKS),

    /**
     * Ends the program before a second demonstration.
     * @param {unknown} value
     */
    once(value) {
      if (hasBegun) node.exit(0);
      hasBegun = true;
      return value;
    },

    /**
     * Prints a separator, and then each returned move on a line.
     * @param {unknown} result
     */
    show(result) {
      const whole = Object(typeof result === "string" ? [result] : result);
      // The moves may come in an object, with their count.
      const moves = Symbol.iterator in whole ? whole : Object.values(whole).find(Array.isArray);
      console.log(["\x1e", ...Array.from(moves ?? [], line)].join("\n"));
    },
  },
});
