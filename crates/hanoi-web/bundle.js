// Puts the page, its style, its worker and the library in `generated/` into `dist/hanoi.html`.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

import { buildSync } from "esbuild";

/**
 * esbuild escapes whatever could end the element that its output goes into.
 * @param {string} entry
 * @param {import("esbuild").BuildOptions} options
 */
function bundle(entry, options = {}) {
  const { outputFiles } = buildSync({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    charset: "utf8",
    ...options,
    write: false,
  });
  return outputFiles[0].text;
}

const wasm = gzipSync(readFileSync("generated/library_bg.wasm"), { level: 9 }).toString("base64");
const define = { PACKED_LIBRARY: JSON.stringify(wasm), WORKER_SOURCE: JSON.stringify(bundle("page/worker.js")) };
const script = bundle("page/start.js", { format: "esm", define });
const [head, rest] = readFileSync("page/index.html", "utf8").split("</head>");
const html = `${head}<style>${bundle("page/style.css")}</style><script type="module">${script}</script></head>${rest}`;

mkdirSync("../../dist", { recursive: true });
writeFileSync("../../dist/hanoi.html", html);
console.log(`dist/hanoi.html: ${Math.round(Buffer.byteLength(html) / 1000)} kB`);
