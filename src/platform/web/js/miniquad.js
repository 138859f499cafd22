// Keeps macroquad's own input functions working. miniquad would listen to the whole page, and
// cancel its scrolling, pasting and shortcuts, so it gets copies of the game's events instead.

import { bytes } from "./game.js";

// miniquad's listeners, by their type or property.
export const miniquad = {};

// Runs `install`, and keeps the listeners that it adds off the page.
export function takeListeners(install) {
  const targets = [window, document, canvas];
  const { ondragover, ondrop, onresize } = window;
  for (const target of targets)
    target.addEventListener = (type, handle) => (miniquad[type] = handle);
  install();
  for (const target of targets) delete target.addEventListener;
  Object.assign(window, { ondragover, ondrop, onresize });
  for (const name of ["onkeydown", "onkeyup", "onkeypress"]) {
    [miniquad[name], canvas[name]] = [canvas[name], null];
  }
}

// miniquad stops the page with a dialog where WebGL lacks an extension that few games use, as in
// WebKitGTK.
export function withoutAlerts(call) {
  const { alert } = window;
  window.alert = (text) => console.warn(text);
  call();
  window.alert = alert;
}

export function dropListeners() {
  canvas.onmousemove = canvas.onmousedown = canvas.onmouseup = null;
}

// `point` is the character that the key types, or 0.
export function tellKey(handler, code, { ctrlKey, shiftKey, altKey, repeat }, point = 0) {
  if (code) miniquad[handler]({ code, ctrlKey, shiftKey, altKey, repeat, preventDefault() {} });
  // miniquad types the space by itself.
  if (point && code !== "Space" && !ctrlKey) wasm_exports.key_press(point);
}

// The address and length of a copy that miniquad will own.
function handOver(content) {
  const data = typeof content === "string" ? new TextEncoder().encode(content) : content;
  const address = wasm_exports.allocate_vec_u8(data.length);
  bytes(address, data.length).set(data);
  return [address, data.length];
}

export const tellClipboard = (text) => wasm_exports.on_clipboard_paste(...handOver(text));

export function tellFiles(files) {
  wasm_exports.on_files_dropped_start();
  for (const [name, data] of files)
    wasm_exports.on_file_dropped(...handOver(name), ...handOver(data));
  wasm_exports.on_files_dropped_finish();
}
