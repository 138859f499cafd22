// Text input. Input methods and a phone's keyboard work only in a text field, so an unseen one
// stands at the game's caret while it wants text.

import { game, listen, reclaim, send, sendWith } from "./game.js";
import { field, isEngaged, leaveField, takeFocus } from "./focus.js";
import { press, pressSoon, typing } from "./keys.js";
import { clientOf } from "./window.js";

// What a dead key leaves in the field. Its own event may not say that it is one.
const ACCENT = /^[\p{Sk}\p{M}ˇ~'"°]$/u;

// What the game last asked for, or null.
let wish = null;
// What is being composed, or null.
let draft = null;

function sendDraft(stamp, text, cursor = text.length) {
  sendWith([text], "preedit", stamp, new TextEncoder().encode(text.slice(0, cursor)).length);
}

function updateDraft({ data }) {
  // An accent stays one while the letter is added that will end it.
  typing.accent = draft ? typing.accent && [...data].length <= 2 : ACCENT.test(data);
  draft = data;
}

// The field has the input method's cursor only after `compositionupdate`.
function showDraft({ timeStamp }) {
  if (draft === null || (typing.accent && !ACCENT.test(draft))) return;
  sendDraft(timeStamp, draft, field.value === draft ? field.selectionEnd : draft.length);
}

function commit({ data, timeStamp }) {
  const characters = [...((wish && data) || "")];
  // A key types its character, accented or not. An input method's text comes from no key.
  const byKey = draft === null ? characters.length : typing.accent;
  const key = byKey && reclaim((held) => !held.ctrlKey && !held.metaKey);
  if (draft !== null) sendDraft(timeStamp, "");
  // Firefox ends an accent with no text, and inserts the letter afterwards.
  if (key && !characters.length) pressSoon(key);
  else if (key) press(key, characters.shift());
  for (const character of characters) {
    send("text", timeStamp, character.codePointAt(0));
    wasm_exports.key_press(character.codePointAt(0));
  }
  [draft, typing.accent, field.value] = [null, false, ""];
}

function input(event) {
  if (draft !== null) return showDraft(event);
  if (event.inputType === "insertText" && !typing.sent) commit(event);
  if (!event.isComposing) field.value = "";
}

function placeField() {
  if (!wish) return;
  const [[left, top], [, bottom]] = [
    clientOf(wish.x, wish.y),
    clientOf(wish.x, wish.y + wish.height),
  ];
  Object.assign(field.style, {
    left: `${left}px`,
    top: `${top}px`,
    height: `${Math.max(bottom - top, 1)}px`,
  });
}

function syncField() {
  if (!game.running) return;
  placeField();
  const type = wish?.secret ? "password" : "text";
  if (field.isConnected === !!wish && (!wish || field.type === type)) return;
  const engaged = isEngaged();
  // By way of the canvas, so that the game keeps the focus and its keys.
  if (engaged) leaveField();
  field.remove();
  [draft, typing.accent, field.value, field.type] = [null, false, "", type];
  // Shift+Tab must not stop at the canvas, which would hand the focus back.
  canvas.tabIndex = wish ? -1 : 0;
  if (wish) canvas.after(field);
  if (engaged) takeFocus();
}

export const textImports = {
  allegretto_set_text_input(on, secret, x, y, height) {
    wish = on ? { secret, x, y, height } : null;
    // Moving the focus runs listeners at once, and they cannot call the game inside its frame.
    queueMicrotask(syncField);
  },
};

export function startText() {
  // A phone zooms in on a field with smaller letters.
  field.style.cssText = `position: fixed; width: 1px; padding: 0; border: 0; opacity: 0;
    pointer-events: none; font-size: 16px`;
  field.autocapitalize = field.autocomplete = "off";
  field.setAttribute("autocorrect", "off");
  field.spellcheck = false;
  field.ariaLabel = canvas.ariaLabel ?? "Game";
  listen(field, "compositionstart", placeField);
  listen(field, "compositionupdate", updateDraft);
  listen(field, "compositionend", commit);
  listen(field, "input", input);
  listen(field, "keyup", showDraft);
  // A phone brings its keyboard up, or back, only for a focus that comes with a tap.
  listen(canvas, "touchend", () => {
    if (!wish || draft !== null || !isEngaged()) return;
    leaveField();
    takeFocus();
  });
}
