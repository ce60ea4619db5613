// The library: on this thread for what is always quick, and in workers for searches.

import { byId } from "./dom.js";

const packed = Uint8Array.from(atob(byId("wasm").textContent), (character) => character.charCodeAt(0));
const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
const module = await WebAssembly.compile(await new Response(unpacked).arrayBuffer());
await wasm_bindgen({ module_or_path: module });

const workerSource = URL.createObjectURL(new Blob([byId("glue").textContent, byId("worker").textContent], { type: "text/javascript" }));

export const library = wasm_bindgen;

/** @type {Course} */
export const course = JSON.parse(library.course());

export class Thinker {
  /** @type {Worker | null} */
  #worker = null;
  /** @type {{resolve: (answer: any) => void, reject: (error: string) => void}[]} */
  #waiting = [];

  get isBusy() {
    return this.#waiting.length > 0;
  }

  /** Drops any search that is under way. Its question is never answered. */
  interrupt() {
    if (!this.isBusy) return;
    this.#worker?.terminate();
    this.#worker = null;
    this.#waiting = [];
  }

  /**
   * @template {keyof Questions} Name
   * @param {Name} name
   * @param {Parameters<Questions[Name]>} parts
   * @returns {Promise<ReturnType<Questions[Name]>>}
   */
  ask(name, ...parts) {
    this.#worker ??= this.#start();
    this.#worker.postMessage({ module, name, parts });
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject }));
  }

  #start() {
    const worker = new Worker(workerSource);
    worker.onmessage = ({ data }) => {
      const asked = this.#worker === worker ? this.#waiting.shift() : undefined;
      if ("error" in data) asked?.reject(data.error);
      else asked?.resolve(JSON.parse(data.answer));
    };
    return worker;
  }
}
