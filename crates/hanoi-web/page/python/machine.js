// Runs a learner's Python, in a worker of the sandbox. Brython has been loaded before this script.
//
// This uses some of Brython's internals, so run the tests after an upgrade of it.

/** @import { Errand, Ran } from "#library" */

const brython = __BRYTHON__;
const { IndentationError, None, SystemExit } = brython.builtins;
/** The recursion limit is this many calls, plus one for each move. A deep stack makes Brython slow. */
const SPARE_CALLS = 120;
const MOST_DEEP_DISKS = 8;

/** @type {Errand} */
let job;
/** @type {Ran} */
let ran;
let lines = 0;
let slept = 0;
/** @type {string[]} */
let input = [];

/** What `machine.py` can ask for. */
const host = {
  PATH: "program.py",
  seconds: () => performance.now() / 1000 + slept,

  /**
   * A program that catches this is halted again at its next line.
   * @param {NonNullable<Ran["halt"]>} why
   */
  halt(why) {
    ran.halt ??= why;
    brython.RAISE(SystemExit, "");
  },

  /** @param {string} text */
  write(text) {
    if (!ran.halt) ran.stdout += text;
    if (ran.stdout.length > job.mostOutput) host.halt("flood");
    return text.length;
  },

  readLine() {
    if (!input.length && job.asks) host.halt("asks");
    return input.shift() ?? "";
  },

  /**
   * No time passes, but it counts.
   * @param {number} seconds
   */
  sleep(seconds) {
    slept += seconds;
    if (slept > (job.mostSleep ?? Infinity)) host.halt("asleep");
  },

  /** Takes the trace function that `machine.py` has left, and begins to count lines. */
  follow(/** @type {unknown} */ trace) {
    brython.tracefunc = hook(brython.jsobj2pyobj(trace ?? None));
  },
};

/**
 * Does what `sys.settrace` does in CPython. Brython's own would trace the trace function too.
 * @param {any} trace A Python function, or None.
 */
function hook(trace) {
  /** @type {(frame: any, event: string, value: unknown) => unknown} */
  const traced = (frame, event, value) => {
    if (frame.__file__ !== host.PATH) return None;
    if (event === "line" && (ran.halt || ++lines > job.mostLines)) host.halt("endless");
    if (trace === None || ran.halt) return traced;
    const outer = brython.tracefunc;
    brython.tracefunc = None;
    try {
      const inner = trace(frame, event, value);
      return event === "call" ? hook(inner) : traced;
    } finally {
      brython.tracefunc = outer;
    }
  };
  return traced;
}

// Brython would report an unexpected indent at the last line of the file.
const { set_syntax_error: usualError } = brython._PyPegen;
brython._PyPegen.set_syntax_error = (/** @type {any} */ parser, /** @type {any} */ token) =>
  token.num_type === brython.py_tokens.INDENT
    ? brython.make_error_known_token(IndentationError, parser.filename, token, "unexpected indent")
    : usualError(parser, token);

Object.assign(self, { host });
brython.update_VFS(PYTHON_MODULES);
// Load only the bundled modules. Under any protocol but "file", Brython would ask the network for others.
Object.assign(brython, { use_VFS: true, protocol: "file" });
const machine = brython.runPythonSource("from machine import run", "start");

/** @param {MessageEvent<Errand | string[]>} event A job, or the modules that the next ones will import. */
self.onmessage = ({ data }) => {
  if (Array.isArray(data)) {
    for (const name of data.filter((name) => Object.hasOwn(PYTHON_MODULES, name))) {
      try {
        brython.importModule(name);
      } catch {
        // The program's own import fails too, and says why.
      }
    }
    return self.postMessage(null);
  }
  [job, ran, lines, slept] = [data, { stdout: "", stderr: "", halt: undefined }, 0, 0];
  input = job.input.match(/.*\n/g) ?? [];
  brython.recursion_limit = SPARE_CALLS + 2 ** Math.min(job.disks, MOST_DEEP_DISKS);
  try {
    ran.stderr = String(brython.module_getattr(machine, "run")(job.source, job.disks, job.recordedLines));
  } catch (error) {
    ran.stderr = `JavascriptError: ${error}`;
  }
  [brython.tracefunc, brython.frame_obj] = [None, null];
  self.postMessage(ran);
};
