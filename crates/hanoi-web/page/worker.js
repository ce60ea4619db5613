// Answers the page's questions in order.

import init, { Coach, Study } from "#library";

/** @type {Promise<{ coach: Coach, study: Study }> | undefined} */
let started;

/** @param {MessageEvent<{ module: WebAssembly.Module, name: string, parts: unknown[] }>} event */
self.onmessage = async ({ data: { module, name, parts } }) => {
  try {
    started ??= init({ module_or_path: module }).then(() => ({ coach: new Coach(), study: new Study() }));
    const { coach, study } = await started;
    const answerer = name in coach ? coach : study;
    self.postMessage({ answer: Reflect.get(answerer, name).apply(answerer, parts) });
  } catch (error) {
    self.postMessage({ error: String(error) });
  }
};
