// The page's modules call the library as they load, so it is unpacked before any of them.

import init from "#library";

import { Thinker } from "./parts/thinker.js";

const packed = Uint8Array.from(atob(PACKED_LIBRARY), (character) => character.charCodeAt(0));
const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
Thinker.module = await WebAssembly.compile(await new Response(unpacked).arrayBuffer());
await init({ module_or_path: Thinker.module });
await import("./main.js");
document.body.classList.remove("starting");
