// Fetching and linking the game. miniquad's own `load` shows no progress, hides the cause of a
// failure, and cannot link what wasm-bindgen has made.

import { showProgress } from "./status.js";

async function download(address) {
  const response = await fetch(address);
  if (!response.ok)
    throw new Error(`the server answered ${response.status} ${response.statusText}`.trim());
  // The length of a compressed file is not that of what arrives.
  let total = response.headers.has("Content-Encoding")
    ? 0
    : +response.headers.get("Content-Length");
  let loaded = 0;
  const count = new TransformStream({
    transform(chunk, output) {
      loaded += chunk.length;
      if (loaded > total) total = 0;
      showProgress(loaded, total);
      output.enqueue(chunk);
    },
  });
  // Not every host knows the type.
  return new Response(response.body.pipeThrough(count), {
    headers: { "Content-Type": "application/wasm" },
  });
}

// Loads the game, and gives the function that runs its `main`.
export async function link(address) {
  const module = await WebAssembly.compileStreaming(download(address));
  register_plugins(plugins);
  const scripts = [];
  for (const { module: source, name } of WebAssembly.Module.imports(module)) {
    if (source.startsWith("__wbindgen")) {
      throw new Error("it needs wasm-bindgen, so pack it with the latest allegretto-web");
    } else if (source === "env") {
      // macroquad imports functions that only its optional plugins have.
      importObject.env[name] ??= () => console.warn(`no script on the page has ${name}`);
    } else if (!importObject[source]) {
      importObject[source] = await import(new URL(source, new URL(address, document.baseURI)));
      scripts.push(importObject[source]);
    }
  }
  const { exports } = await WebAssembly.instantiate(module, importObject);
  [wasm_exports, wasm_memory] = [exports, exports.memory];
  if (exports.crate_version?.() !== version) throw new Error("gl.js is not that of its miniquad");
  scripts.forEach((script) => script.__wbg_set_wasm?.(exports));
  init_plugins(plugins);
  // wasm-bindgen's own start ends by calling `main`.
  return exports.__wbindgen_start ?? exports.main;
}
