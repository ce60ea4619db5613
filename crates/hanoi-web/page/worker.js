// Answers the page's questions in order. It runs after the bindings, as a classic script.

/** @type {Promise<Record<string, (...parts: never[]) => string>> | undefined} */
let answerers;

/** @param {WebAssembly.Module} module */
async function start(module) {
  await wasm_bindgen({ module_or_path: module });
  const coach = new wasm_bindgen.Coach();
  const study = new wasm_bindgen.Study();
  return {
    answer: coach.answer.bind(coach),
    solve: study.solve.bind(study),
    check: study.check.bind(study),
    attempt: study.attempt.bind(study),
    go: study.go.bind(study),
  };
}

/** @param {MessageEvent<{module: WebAssembly.Module, name: string, parts: never[]}>} event */
self.onmessage = async ({ data }) => {
  try {
    answerers ??= start(data.module);
    self.postMessage({ answer: (await answerers)[data.name](...data.parts) });
  } catch (error) {
    self.postMessage({ error: String(error) });
  }
};
