// The clipboard. A page may read it only when the player pastes, so the game reads a copy.

import { give, listen, release, string } from "./game.js";
import { hasFocus, onFocus } from "./focus.js";
import { runNow } from "./frames.js";
import { tellClipboard } from "./miniquad.js";

// A tick that is due may end the first before the key is taken.
const ANSWER_FRAMES = 2;

let text = "";
// The browser has not taken `text`, so a paste would bring something older.
let unwritten = false;
// The page itself has asked for a copy.
let asking = false;
// The player's cut or copy, while the game is answering it.
let answering = null;

function keep(newText) {
  text = newText;
  tellClipboard(text);
}

function fill(event) {
  event.preventDefault();
  event.clipboardData.setData("text/plain", text);
  unwritten = false;
}

function write(newText) {
  keep(newText);
  if (answering) return fill(answering);
  unwritten = asking = true;
  // Unlike `navigator.clipboard`, this works at once, in a frame, and on an insecure page. It needs
  // a recent key or click.
  document.execCommand("copy");
  asking = false;
  if (!unwritten) return;
  const written = () => (unwritten &&= text !== newText);
  navigator.clipboard?.writeText(text).then(written, () => {});
}

function copy(event) {
  if (asking) return fill(event);
  if (!hasFocus()) return;
  // WebKit takes text only during this event, so the game gets the key now.
  answering = event;
  release();
  runNow(ANSWER_FRAMES);
  answering = null;
  // Firefox would wipe the clipboard with the field's empty selection.
  if (getSelection().isCollapsed) event.preventDefault();
}

function paste(event) {
  if (!hasFocus()) return;
  event.preventDefault();
  if (!unwritten) keep(event.clipboardData.getData("text/plain"));
  // The key that pasted has been waiting for this.
  release();
}

export const clipboardImports = {
  allegretto_clipboard: () => give(text),
  allegretto_set_clipboard: (address, length) => write(string(address, length)),
  // macroquad's UI copies its empty selection in every frame in which Ctrl+C or Ctrl+X is down.
  sapp_set_clipboard: (address, length) => length && write(string(address, length)),
};

export function startClipboard() {
  listen(window, "copy", copy);
  listen(window, "cut", copy);
  listen(window, "paste", paste);
  // Otherwise WebKit copies only a selection, and pastes only into a field.
  for (const type of ["beforecopy", "beforecut", "beforepaste"]) {
    listen(window, type, (event) => hasFocus() && event.preventDefault());
  }
  // The player may copy something else while away.
  onFocus(() => (unwritten = false));
}
