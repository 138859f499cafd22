// The mouse and its lock, pens and fingers.

import { game, listen, send } from "./game.js";
import { drawCursor } from "./cursor.js";
import { field, hasFocus, isEngaged, onFocus, takeFocus } from "./focus.js";
import { sendMods } from "./keys.js";
import { miniquad } from "./miniquad.js";
import { placeOf, scaled } from "./window.js";

const Motion = { moved: 0, nudged: 1, placed: 2, warped: 3, entered: 4, left: 5 };
const PHASES = ["pointerdown", "pointermove", "pointerup", "pointercancel"];
// For each `PointerEvent.button`, its bit in `buttons`.
const BITS = [0, 2, 1, 3, 4];

const wish = { confined: false, relative: false, macroquad: false };
// The buttons that went down on the canvas.
let buttons = 0;
let locked = false;
// A lock has ended, and the browser has not yet said where its pointer is.
let returning = false;
// Where the game has the pointer. Under a lock the browser's own stands still.
let at = [0, 0];
// A pen moved the pointer last.
let pen = false;

const wantsLock = () => game.running && (wish.confined || wish.relative || wish.macroquad);

const syncCursor = () =>
  drawCursor({ refused: wantsLock() && !locked, confinedAt: locked && wish.confined ? at : null });

function inside(x, y) {
  const clamp = (value, size) => Math.max(0, Math.min(value, size - 1));
  return [clamp(x, canvas.clientWidth), clamp(y, canvas.clientHeight)];
}

function move(stamp, kind, place) {
  at = place;
  send("motion", stamp, kind, ...at);
}

// Fast motion comes as one event a frame, which holds the steps with their own times.
function steps(event) {
  const all = event.getCoalescedEvents?.() ?? [];
  return all.length ? all : [event];
}

function lockedMotion(event) {
  const [dx, dy] = scaled(event.movementX, event.movementY);
  if (!dx && !dy) return;
  at = inside(at[0] + dx, at[1] + dy);
  if (wish.confined) send("motion", event.timeStamp, Motion.moved, ...at);
  else send("motion", event.timeStamp, Motion.nudged, dx, dy);
  syncCursor();
}

function mouse(event) {
  // A drag is followed wherever it goes.
  if (event.target !== canvas && !buttons) return;
  const pressed = event.button in BITS ? event.buttons & (1 << BITS[event.button]) : 0;
  if (pressed) takeFocus();
  sendMods(event);
  // A negative pressure is the mouse's.
  if (pen && event.pointerType !== "pen") send("pen", event.timeStamp, -1);
  pen = event.pointerType === "pen";
  if (locked) {
    if (event.type === "pointermove") lockedMotion(event);
  } else if (event.type !== "pointercancel") {
    for (const step of steps(event)) {
      move(step.timeStamp, Motion.moved, placeOf(step));
      if (pen) send("pen", step.timeStamp, step.pressure);
    }
  }
  // A second button comes as a move, and an up may have gone to a menu or a dialog.
  const now = (buttons & event.buttons) | pressed;
  for (const bit of BITS) {
    if ((now ^ buttons) & (1 << bit)) send("button", event.timeStamp, bit, (now >> bit) & 1);
  }
  buttons = now;
  if (pressed) syncLock();
}

function finger(event) {
  // The browser sends all of a finger's events to where it landed.
  if (event.target !== canvas) return;
  const phase = PHASES.indexOf(event.type);
  // A finger that scrolls the page is cancelled instead.
  if (event.type === "pointerup" && !hasFocus()) takeFocus();
  for (const step of steps(event)) {
    send("touch", step.timeStamp, event.pointerId, phase, ...placeOf(step));
  }
}

// Until the game has the focus, a finger on it scrolls the page.
function touch(event) {
  const { type, changedTouches, cancelable } = event;
  if (cancelable && (isEngaged() || type === "touchend")) event.preventDefault();
  miniquad[type]({ changedTouches, preventDefault() {} });
}

const syncTouch = () => (canvas.style.touchAction = isEngaged() ? "none" : "");

// The browser may refuse until the player clicks, and then this is tried again.
export async function syncLock() {
  syncCursor();
  const has = document.pointerLockElement === canvas;
  if (has && !(wantsLock() && hasFocus())) document.exitPointerLock();
  if (has || !wantsLock() || !hasFocus()) return;
  try {
    await canvas.requestPointerLock({ unadjustedMovement: wish.relative });
  } catch (error) {
    if (error.name === "NotSupportedError") canvas.requestPointerLock()?.catch(() => {});
  }
}

function lockChanged({ timeStamp }) {
  if (locked === (document.pointerLockElement === canvas)) return;
  locked = !locked;
  // The browser's pointer comes back where it was, and the way there is no distance.
  if (!locked) returning = true;
  if (wantsLock()) send("lock", timeStamp, locked);
  else syncLock();
  syncCursor();
}

function pointer(event) {
  if (event.pointerType === "touch") return finger(event);
  if (returning && !locked && event.target === canvas) {
    returning = false;
    const [[x, y], [dx, dy]] = [placeOf(event), scaled(event.movementX, event.movementY)];
    move(event.timeStamp, Motion.placed, [x - dx, y - dy]);
  }
  mouse(event);
}

function crossed(event) {
  if (event.pointerType === "touch" || locked) return;
  const kind = event.type === "pointerenter" ? Motion.entered : Motion.left;
  move(event.timeStamp, kind, placeOf(event));
}

export const pointerImports = {
  allegretto_set_pointer(confined, relative) {
    Object.assign(wish, { confined: !!confined, relative: !!relative });
    syncLock();
  },
  allegretto_warp(x, y) {
    if (locked) move(performance.now(), Motion.warped, inside(x, y));
    syncCursor();
    return locked;
  },
  // macroquad restates its own wish in every frame, which would end the game's lock.
  sapp_set_cursor_grab(grab) {
    if (wish.macroquad === !!grab) return;
    wish.macroquad = !!grab;
    syncLock();
  },
};

export function startPointer() {
  syncTouch();
  for (const type of ["touchstart", "touchmove", "touchend", "touchcancel"]) {
    listen(canvas, type, touch, { passive: false });
  }
  for (const type of PHASES) listen(window, type, pointer, { capture: true });
  listen(canvas, "pointerenter", crossed);
  listen(canvas, "pointerleave", crossed);
  // These would move the focus, select, paste, open a menu, or leave the page by a side button.
  for (const type of ["mousedown", "mouseup", "auxclick", "contextmenu"]) {
    listen(canvas, type, (event) => event.preventDefault());
  }
  // Chromium now and then passes Escape on to the page and keeps the lock.
  for (const target of [canvas, field]) {
    listen(
      target,
      "keydown",
      ({ key }) => key === "Escape" && locked && document.exitPointerLock(),
    );
  }
  listen(document, "pointerlockchange", lockChanged);
  onFocus((focused) => {
    if (!focused) buttons = 0;
    syncTouch();
    syncLock();
  });
}
