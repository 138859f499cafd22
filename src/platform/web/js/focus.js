// The focus. The canvas holds it, or an unseen text field while the game wants text.

import { game, listen, send } from "./game.js";
import { showHint } from "./status.js";

// It is in the page only while the game wants text.
export const field = document.createElement("input");

const framed = window.top !== window;
const watchers = [];
let focused = true;
let leaving = false;

const isOurs = (element) => element === canvas || element === field;

export const isMargin = (element) =>
  element === document.body || element === document.documentElement;

export const hasFocus = () =>
  isOurs(document.activeElement) && document.hasFocus() && !document.hidden;

// The player has chosen the game rather than the page round it, though another window may be in front.
export const isEngaged = () => isOurs(document.activeElement) && (!framed || document.hasFocus());

export const takeFocus = () => (field.isConnected ? field : canvas).focus({ preventScroll: true });

// Moves the focus from the field to the canvas, which the game does not notice.
export function leaveField() {
  leaving = true;
  canvas.focus({ preventScroll: true });
  leaving = false;
}

// `watch` gets each change, before the game does.
export const onFocus = (watch) => watchers.push(watch);

function check({ timeStamp, relatedTarget, type }) {
  if ((type === "blur" && isOurs(relatedTarget)) || focused === hasFocus()) return;
  focused = !focused;
  watchers.forEach((watch) => watch(focused));
  send("focus", timeStamp, focused);
  // The game may have moved the focus itself, and miniquad cannot be called inside its frame.
  queueMicrotask(() => game.running && wasm_exports.focus(focused));
  showHint(focused ? "" : "Click the game to play.");
}

// A queue starts out believing that it has the focus.
export function restateFocus() {
  if (!focused) send("focus", performance.now(), false);
}

// Nothing else on the page has the focus, and the player can see the game.
function isFree() {
  const { top, bottom } = canvas.getBoundingClientRect();
  const idle = [canvas, document.body].includes(document.activeElement);
  return idle && top < innerHeight && bottom > 0 && (!framed || document.hasFocus());
}

export function startFocus() {
  canvas.tabIndex = 0;
  if (isFree()) takeFocus();
  showHint("");
  check({ timeStamp: performance.now() });
  listen(canvas, "focus", () => field.isConnected && !leaving && takeFocus());
  for (const target of [canvas, field, window]) {
    listen(target, "focus", check);
    listen(target, "blur", check);
  }
  listen(document, "visibilitychange", check);
  // A click that just misses the canvas must not end the keys.
  listen(window, "mousedown", (event) => {
    if (!isMargin(event.target) || !(framed || isEngaged())) return;
    event.preventDefault();
    takeFocus();
  });
}
