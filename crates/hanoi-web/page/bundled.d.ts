// What `bundle.js` writes into the script.

/** The library's WebAssembly, gzipped, in base 64. */
declare const PACKED_LIBRARY: string;
/** `worker.js` with all that it imports. */
declare const WORKER_SOURCE: string;
