// Keys and text.

import { hold, listen, reclaim, send, string } from "./game.js";
import { field, onFocus } from "./focus.js";

// The bits of `Mods`, by the name of the key that holds each.
const MODS = { Shift: 1, Control: 2, Alt: 4, Meta: 8, AltGraph: 16, CapsLock: 32, NumLock: 64 };
// What an input method uses to edit, choose and commit its text.
const EDITING = /^(Enter|NumpadEnter|Backspace|Delete|Escape|Tab|Home|End|Arrow.*|Page.*|)$/;
// What a dead key leaves in the field. Its own event may not say that it is one.
const ACCENT = /^[\p{Sk}\p{M}ˇ~'"°]$/u;
const FIRST_UNNAMED = 1000;
// Text follows its key at once, but in a task of its own.
const TEXT_WAIT_MS = 50;
const ALT_GR_WAIT_MS = 5;

const numbers = new Map();
// What each numbered key types with no modifier.
const bases = new Map();
// The last down of each key that is held, by its code.
const down = new Map();
// The last key's text has been sent, and the field may yet get it too.
let typed = false;
// What is being composed is a dead key's accent, not an input method's draft.
let accent = false;

const isSystem = (name) => navigator.platform.startsWith(name);
const isCharacter = (key) => [...key].length === 1;
// On-screen keyboards have no places, but name their Enter and Backspace.
const codeOf = (event) => event.code || (/^(Enter|Backspace)$/.test(event.key) ? event.key : "");

function numberOf(code) {
  if (!numbers.has(code)) numbers.set(code, FIRST_UNNAMED + numbers.size);
  return numbers.get(code);
}

function modsOf(event) {
  let mods = 0;
  for (const name in MODS) if (event.getModifierState(name)) mods |= MODS[name];
  // Windows may describe AltGr as Ctrl with Alt as well.
  return mods & MODS.AltGraph && isSystem("Win") ? mods & ~(MODS.Control | MODS.Alt) : mods;
}

// A lock holds nothing, and -1 is any other key.
const modifierOf = ({ key }) => (/^(Caps|Num|Scroll)Lock$/.test(key) ? 0 : (MODS[key] ?? -1));

function isShortcut(event) {
  return modsOf(event) & (MODS.Control | MODS.Alt | MODS.Meta) || /^F\d|^Browser/.test(event.key);
}

// macroquad's own input functions go on working. miniquad gets a copy, since it would cancel
// shortcuts such as F5.
function tellMiniquad(handler, event) {
  const { ctrlKey, shiftKey, altKey, repeat } = event;
  const code = codeOf(event);
  if (code) canvas[handler]?.({ code, ctrlKey, shiftKey, altKey, repeat, preventDefault() {} });
}

function press(event, text = "") {
  const [code, point] = [codeOf(event), text.codePointAt(0) ?? 0];
  down.set(code, event);
  send("key", event.timeStamp, numberOf(code), true, point, modsOf(event), modifierOf(event));
  tellMiniquad("onkeydown", event);
  // miniquad types the space by itself.
  if (point && code !== "Space" && !event.ctrlKey) wasm_exports.key_press(point);
}

// Lets go of `key`, as of the event `cause`.
function lift(key, cause) {
  const code = codeOf(key);
  send("key", cause.timeStamp, numberOf(code), false, 0, modsOf(cause), modifierOf(key));
  down.delete(code);
  tellMiniquad("onkeyup", key);
}

function learnBase(event) {
  const plain = !(modsOf(event) & (MODS.Shift | MODS.AltGraph | MODS.Alt));
  const base = event.key.toLowerCase();
  const known = bases.get(numberOf(event.code));
  // A key that follows a dead key has the accent in its name.
  const accented = known && base.normalize("NFD").codePointAt(0) === known;
  if (plain && isCharacter(base) && !accented && !event.code.startsWith("Numpad")) {
    bases.set(numberOf(event.code), base.codePointAt(0));
  }
}

function keyDown(event) {
  typed = false;
  if (event.isComposing || event.keyCode === 229 || event.key === "Dead") {
    if (!EDITING.test(event.code)) return hold(event, TEXT_WAIT_MS, press);
    if (accent) press(event);
    // Chromium sends no up for an Enter that ended a composition.
    if (accent && event.code.endsWith("Enter")) lift(event, event);
    return;
  }
  // Windows sends a false left Ctrl just before AltGr.
  if (isSystem("Win") && event.code === "ControlLeft") return hold(event, ALT_GR_WAIT_MS, press);
  if (event.key === "AltGraph") reclaim((held) => held.code === "ControlLeft");

  if (!isShortcut(event)) event.preventDefault();
  learnBase(event);
  typed = isCharacter(event.key);
  // Command makes a shortcut, whatever the key would type.
  press(event, typed && !event.metaKey ? event.key : "");
}

function keyUp(event) {
  typed = false;
  lift(event, event);
  for (const key of down.values()) {
    // Windows reports one up for both Shift keys, and macOS none for a key under Command.
    const shift = event.key === "Shift" && key.key === "Shift" && !event.shiftKey;
    const command = event.key === "Meta" && isSystem("Mac") && modifierOf(key) < 0;
    if (shift || command) lift(key, event);
  }
}

// The first character belongs to the key that finished it, if one did.
function commit({ data, timeStamp }) {
  const characters = [...(data ?? "")];
  const key = characters.length && reclaim((held) => held.code !== "ControlLeft");
  if (key) press(key, characters.shift());
  for (const character of characters) {
    send("text", timeStamp, character.codePointAt(0));
    wasm_exports.key_press(character.codePointAt(0));
  }
  field.value = "";
}

function input(event) {
  if (event.isComposing) return;
  if (event.inputType === "insertText" && !typed) commit(event);
  field.value = "";
}

// The game gets only what is committed, so the player reads the draft in the field itself.
function showDraft(shown) {
  const [opacity, width, height] = shown ? [1, "12em", "1.5em"] : [0, "1px", "1px"];
  Object.assign(field.style, { opacity, width, height });
}

// Only Chromium tells the layout, and only to a secure page of its own.
async function readLayout() {
  const layout = await navigator.keyboard?.getLayoutMap?.().catch(() => null);
  layout?.forEach((base, code) => bases.set(numberOf(code), base.codePointAt(0) ?? 0));
}

export const keyImports = {
  allegretto_number_key: (code, length, number) => numbers.set(string(code, length), number),
  allegretto_key_base: (number) => bases.get(number) ?? -1,
};

export function restateKeys() {
  bases.clear();
  readLayout();
}

export function startKeys() {
  listen(field, "keydown", keyDown);
  listen(field, "keyup", keyUp);
  listen(field, "compositionupdate", ({ data }) => {
    accent = ACCENT.test(data);
    showDraft(!accent);
  });
  listen(field, "compositionend", (event) => {
    accent = false;
    showDraft(false);
    commit(event);
  });
  listen(field, "input", input);
  onFocus((focused) => (focused ? readLayout() : down.clear()));
}
