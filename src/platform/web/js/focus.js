// Focus and visibility. Dead keys and input methods work only in a text field, so an unseen one
// holds the focus for the canvas.

import { listen, send } from "./game.js";

export const field = document.createElement("textarea");

let focused = true;
let wasHidden = false;
const watchers = [];

export const hasFocus = () =>
  document.activeElement === field && document.hasFocus() && !document.hidden;

export const takeFocus = () => field.focus({ preventScroll: true });

// `watch` gets each change, before the game does.
export const onFocus = (watch) => watchers.push(watch);

// True once after each time that the tab was hidden.
export function shownAgain() {
  const again = wasHidden && !document.hidden;
  wasHidden = document.hidden;
  return again;
}

function check({ timeStamp }) {
  wasHidden ||= document.hidden;
  if (focused === hasFocus()) return;
  focused = !focused;
  watchers.forEach((watch) => watch(focused));
  send("focus", timeStamp, focused);
  // miniquad watches the whole page, and would miss a move to another part of it.
  wasm_exports.focus(focused);
}

// A queue starts out believing that it has the focus.
export function restateFocus() {
  focused = hasFocus();
  if (!focused) send("focus", performance.now(), false);
}

export function startFocus() {
  field.style.cssText = `position: fixed; left: 50%; top: 50%; width: 1px; height: 1px;
    padding: 0; border: 0; opacity: 0; pointer-events: none; resize: none; font-size: 16px`;
  // A phone would otherwise cover every game with its keyboard.
  field.inputMode = canvas.inputMode || "none";
  field.autocapitalize = field.autocomplete = "off";
  field.spellcheck = false;
  field.ariaLabel = canvas.ariaLabel ?? "Game";
  canvas.after(field);
  if ([canvas, document.body].includes(document.activeElement)) takeFocus();
  canvas.tabIndex = -1;
  listen(canvas, "focus", takeFocus);
  for (const target of [field, window]) {
    listen(target, "focus", check);
    listen(target, "blur", check);
  }
  listen(document, "visibilitychange", check);
}
