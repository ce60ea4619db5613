// Where a learner's Python runs: a worker within a sandboxed frame. The frame has no origin, and so no storage, and it
// inherits the page's policy, which allows no request. The worker has no document, and can be ended at any time.

/** @import { Errand, Ran } from "#library" */
import { unpack } from "../parts/packed.js";

/** How long one run may take, in milliseconds. Loops are stopped far sooner, so this is for a line that never ends. */
const PATIENCE = 1500;
/** The limit for a recorded run, or one with several disks. A right program may need it on a slow device. */
const LONG_PATIENCE = 8000;
/** All that the frame itself runs. */
const RELAY = `onmessage = ({ data, ports: [port] }) => {
  onmessage = null;
  const worker = new Worker(URL.createObjectURL(new Blob([data], { type: "text/javascript" })));
  worker.onmessage = ({ data }) => port.postMessage(data);
  worker.onerror = (event) => (event.preventDefault(), port.postMessage(false));
  port.onmessage = ({ data }) => worker.postMessage(data);
}`;

export class Sandbox {
  #frame = Object.assign(document.createElement("iframe"), {
    sandbox: "allow-scripts",
    srcdoc: `<script>${RELAY}</script>`,
    hidden: true,
  });
  #port;
  /** @type {Promise<false>} Settles if the worker has an error of its own. */
  #failure;
  /** @type {((answer: any) => void)[]} */
  #waiting = [];

  /** Starts Python, which takes about half a second. */
  constructor() {
    const { port1, port2 } = new MessageChannel();
    const script = unpack("python");
    this.#port = port1;
    this.#failure = new Promise((fail) => {
      port1.onmessage = ({ data }) => (data === false ? fail(false) : this.#waiting.shift()?.(data));
    });
    this.#frame.onload = async () => this.#frame.contentWindow?.postMessage(await script, "*", [port2]);
    document.body.append(this.#frame);
  }

  /**
   * Loads the modules that a program imports, which can take seconds, and runs none of it.
   * @param {string} source
   */
  async prepare(source) {
    const imports = source.match(/^\s*(import|from)\s.*/gm) ?? [];
    if ((await this.#ask(imports.join(" ").split(/[\s,]+/))) === false) throw "Python does not start in this browser";
  }

  /**
   * The program can send anything, so the library checks the result's form.
   * @param {Errand} job
   * @returns {Promise<Ran | undefined>} Nothing if it hangs. Then this sandbox is of no more use.
   */
  run(job) {
    const patience = job.disks > 1 || job.recordedLines ? LONG_PATIENCE : PATIENCE;
    return Promise.race([this.#ask(job), new Promise((wake) => setTimeout(wake, patience))]);
  }

  /** Ends all that runs in it. What was asked is never answered. */
  close() {
    this.#port.close();
    this.#frame.remove();
  }

  /** @param {unknown} question */
  #ask(question) {
    this.#port.postMessage(question);
    return Promise.race([new Promise((resolve) => this.#waiting.push(resolve)), this.#failure]);
  }
}
