// Keys. `text.js` has what an input method or a dead key makes of them.

import { hold, listen, reclaim, send, string } from "./game.js";
import { field, onFocus } from "./focus.js";
import { tellKey } from "./miniquad.js";

// The bits of `Mods`, by the name of the key that holds each.
const MODS = { Shift: 1, Control: 2, Alt: 4, Meta: 8, AltGraph: 16, CapsLock: 32, NumLock: 64 };
// What an input method uses to edit, choose and commit its text.
const EDITING = /^(Enter|NumpadEnter|Backspace|Delete|Escape|Tab|Home|End|Arrow.*|Page.*)$/;
// Keys that a browser has its own use for, with no modifier.
const BROWSERS = /^(F\d|Browser|Audio|Volume|Media)/;
const FIRST_UNNAMED = 1000;
// Text or a clipboard event follows its key at once, but may have a task of its own.
const TEXT_WAIT_MS = 50;
const ALT_GR_WAIT_MS = 5;

const numbers = new Map();
// What each numbered key types with no modifier.
const bases = new Map();
// The last down of each key that is held, by its code.
const down = new Map();
// The modifiers that the game was last told of.
let toldMods = null;
// Tab brought the focus here, and will take it further unless the player starts to play.
let passing = false;
// A key went to an input method with no place. WebKitGTK names it only as it goes up.
let placeless = false;

export const typing = {
  // The last key's text has been sent, and the field may yet get it too.
  sent: false,
  // What is being composed is a dead key's accent, not an input method's draft.
  accent: false,
};

const isSystem = (name) => navigator.platform.startsWith(name);
const isCharacter = (key) => [...key].length === 1;
const hasPlace = ({ code }) => code && code !== "Unidentified";
// On-screen keyboards have no places, but name their Enter and Backspace.
const codeOf = (event) =>
  hasPlace(event) ? event.code : /^(Enter|Backspace)$/.test(event.key) ? event.key : "";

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

// For the click, wheel or motion that follows.
export function sendMods(event) {
  const mods = modsOf(event);
  if (mods !== toldMods) send("mods", event.timeStamp, (toldMods = mods));
}

const isShortcut = (event) =>
  modsOf(event) & (MODS.Control | MODS.Alt | MODS.Meta) || BROWSERS.test(event.key);

// Cut, copy or paste.
function usesClipboard({ code, key, altKey, ctrlKey, metaKey, shiftKey }) {
  if (altKey) return false;
  if (ctrlKey || metaKey) return /^([xcv]|Insert)$/i.test(key) || /^Key[XCV]$/.test(code);
  return shiftKey && /^(Insert|Delete)$/.test(key);
}

// A key that types nothing has the name of the place that usually does its job.
const logicalOf = ({ code, key }) =>
  key && key !== code && !code.startsWith("Numpad") ? (numbers.get(key) ?? -1) : -1;

function sendKey(key, cause, isDown, point = 0, composing = false) {
  const [place, modifier, logical] = [numberOf(codeOf(key)), modifierOf(key), logicalOf(key)];
  send("key", cause.timeStamp, place, isDown, point, modsOf(cause), modifier, logical, composing);
  toldMods = null;
}

export function press(event, text = "", composing = false) {
  const [code, point] = [codeOf(event), text.codePointAt(0) ?? 0];
  down.set(code, event);
  sendKey(event, event, true, point, composing);
  if (!composing) tellKey("onkeydown", code, event, point);
}

// For a key whose text or clipboard event is still to come.
export const pressSoon = (event) => hold(event, TEXT_WAIT_MS, press);

// A key that went to an input method, or that starts or follows an accent.
const pressComposing = (event) => press(event, "", event.key !== "Dead" && !typing.accent);

// Lets go of `key`, as of the event `cause`.
function lift(key, cause) {
  sendKey(key, cause, false);
  down.delete(codeOf(key));
  tellKey("onkeyup", codeOf(key), key);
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
  typing.sent = false;
  if (event.key === "Tab" && (passing || (event.repeat && !down.has(event.code)))) return;
  passing &&= event.key === "Shift";
  if (event.key === "Dead" && event.target === canvas) {
    press(event);
    // With no text field, Chromium on Linux keeps a dead key's up to itself.
    if (window.chrome && isSystem("Linux")) lift(event, event);
    return;
  }
  if (event.isComposing || event.keyCode === 229 || event.key === "Dead") {
    placeless = !hasPlace(event);
    if (placeless) return;
    if (!EDITING.test(event.code)) return hold(event, TEXT_WAIT_MS, pressComposing);
    pressComposing(event);
    // Chromium sends no up for an Enter that ended a composition.
    if (event.code.endsWith("Enter")) lift(event, event);
    return;
  }
  if (usesClipboard(event)) return pressSoon(event);
  // Windows sends a false left Ctrl just before AltGr.
  if (isSystem("Win") && event.code === "ControlLeft") return hold(event, ALT_GR_WAIT_MS, press);
  if (event.key === "AltGraph") reclaim((held) => held.code === "ControlLeft");

  if (!isShortcut(event)) event.preventDefault();
  learnBase(event);
  typing.sent = isCharacter(event.key);
  // Command makes a shortcut, whatever the key would type.
  press(event, typing.sent && !event.metaKey ? event.key : "");
}

function keyUp(event) {
  typing.sent = false;
  passing ||= event.key === "Tab" && !down.has(event.code) && !isShortcut(event);
  if (placeless && hasPlace(event) && !down.has(event.code)) pressComposing(event);
  placeless = false;
  lift(event, event);
  for (const key of down.values()) {
    // Windows reports one up for both Shift keys, and macOS none for a key under Command.
    const shift = event.key === "Shift" && key.key === "Shift" && !event.shiftKey;
    const command = event.key === "Meta" && isSystem("Mac") && modifierOf(key) < 0;
    if (shift || command) lift(key, event);
  }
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
  toldMods = null;
  bases.clear();
  readLayout();
}

export function startKeys() {
  for (const target of [canvas, field]) {
    listen(target, "keydown", keyDown);
    listen(target, "keyup", keyUp);
  }
  listen(canvas, "pointerdown", () => (passing = false));
  onFocus((focused) => {
    [toldMods, passing] = [null, false];
    if (focused) readLayout();
    else down.clear();
  });
}
