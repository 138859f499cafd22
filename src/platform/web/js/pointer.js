// The mouse, its wheels and its lock, and fingers. Places are in the canvas's pixels.

import { game, listen, send } from "./game.js";
import { field, hasFocus, onFocus, takeFocus } from "./focus.js";

const Motion = { moved: 0, nudged: 1, placed: 2, warped: 3, entered: 4, left: 5 };
const PHASES = ["pointerdown", "pointermove", "pointerup", "pointercancel"];
// For each `PointerEvent.button`, its bit in `buttons`.
const BITS = [0, 2, 1, 3, 4];
// A notch by `WheelEvent.deltaMode`: pixels, lines, pages.
const NOTCH = [120, 3, 1];

const wish = { confined: false, relative: false, macroquad: false };
// The buttons that went down on the canvas.
let buttons = 0;
let locked = false;
// A lock has ended, and the browser has not yet said where its pointer is.
let returning = false;
// Where the game has the pointer. Under a lock the browser's own stands still.
let at = [0, 0];
// A lock hides the cursor, so a confined pointer gets one drawn.
const arrow = document.createElement("div");

const wantsLock = () => game.running && (wish.confined || wish.relative || wish.macroquad);

function scaled(x, y, box = canvas.getBoundingClientRect()) {
  return [(x * canvas.width) / box.width, (y * canvas.height) / box.height];
}

function placeOf({ clientX, clientY }) {
  const box = canvas.getBoundingClientRect();
  return scaled(clientX - box.left, clientY - box.top, box);
}

function inside(x, y) {
  const clamp = (value, size) => Math.max(0, Math.min(value, size - 1));
  return [clamp(x, canvas.width), clamp(y, canvas.height)];
}

function move(stamp, kind, place) {
  at = place;
  send("motion", stamp, kind, ...at);
}

export function drawArrow() {
  arrow.hidden = !(locked && wish.confined) || canvas.style.cursor === "none";
  if (arrow.hidden) return;
  const box = canvas.getBoundingClientRect();
  arrow.style.left = `${box.left + (at[0] * box.width) / canvas.width}px`;
  arrow.style.top = `${box.top + (at[1] * box.height) / canvas.height}px`;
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
  drawArrow();
}

function mouse(event) {
  // A drag is followed wherever it goes.
  if (event.target !== canvas && !buttons) return;
  if (locked) {
    if (event.type === "pointermove") lockedMotion(event);
  } else if (event.type !== "pointercancel") {
    for (const step of steps(event)) move(step.timeStamp, Motion.moved, placeOf(step));
  }
  // A second button comes as a move, and an up may have gone to a menu or a dialog.
  const pressed = event.button in BITS ? event.buttons & (1 << BITS[event.button]) : 0;
  const now = (buttons & event.buttons) | pressed;
  if (pressed) takeFocus();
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
  if (event.type === "pointerdown") takeFocus();
  for (const step of steps(event)) {
    send("touch", step.timeStamp, event.pointerId, phase, ...placeOf(step));
  }
}

function wheel(event) {
  if (event.target !== canvas) return;
  // The browser's zoom, which miniquad would cancel.
  if (event.ctrlKey) return event.stopPropagation();
  // The pixels in a notch differ from system to system, but `wheelDelta` is 120 on all.
  const counted = event.wheelDeltaX || event.wheelDeltaY;
  const notch = NOTCH[event.deltaMode];
  const right = counted ? -event.wheelDeltaX / 120 : event.deltaX / notch;
  const up = counted ? event.wheelDeltaY / 120 : -event.deltaY / notch;
  send("wheel", event.timeStamp, right, up);
}

// The browser may refuse until the player clicks, and then this is tried again.
export async function syncLock() {
  drawArrow();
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
  drawArrow();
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
    drawArrow();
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
  canvas.style.touchAction = "none";
  arrow.hidden = true;
  arrow.style.cssText = `position: fixed; width: 12px; height: 18px; pointer-events: none;
    background: white; mix-blend-mode: difference; clip-path: polygon(0 0, 100% 70%, 0 100%)`;
  canvas.after(arrow);
  for (const type of PHASES) listen(window, type, pointer, { capture: true });
  listen(canvas, "pointerenter", crossed);
  listen(canvas, "pointerleave", crossed);
  listen(window, "wheel", wheel, { capture: true, passive: true });
  // These would move the focus, select, paste, open a menu, or leave the page by a side button.
  for (const type of ["mousedown", "mouseup", "auxclick", "contextmenu"]) {
    listen(canvas, type, (event) => event.preventDefault());
  }
  // Chromium now and then passes Escape on to the page and keeps the lock.
  listen(field, "keydown", ({ key }) => key === "Escape" && locked && document.exitPointerLock());
  listen(document, "pointerlockchange", lockChanged);
  onFocus((focused) => {
    if (!focused) buttons = 0;
    syncLock();
  });
}
