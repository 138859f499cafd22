// The wheels, in notches.

import { listen, send } from "./game.js";
import { isEngaged } from "./focus.js";
import { sendMods } from "./keys.js";
import { miniquad } from "./miniquad.js";

// A notch by `WheelEvent.deltaMode`: pixels, lines, pages.
const NOTCH = [120, 3, 1];
// The steps of Chromium's page zoom.
const ZOOMS = [1 / 4, 1 / 3, 1 / 2, 2 / 3, 0.75, 0.8, 0.9, 1, 1.1, 1.25, 1.5, 1.75, 2, 2.5, 3, 4, 5];
// The pointer has to go this far in one stroke to tell two steps apart.
const STROKE = { pixels: 50, millis: 500 };

// `devicePixelRatio` at a zoom of 100%, once it is known.
let density = null;
// Where the pointer's stroke began.
let start = null;

const zoomNear = (ratio) => ZOOMS.find((zoom) => Math.abs(ratio / zoom - 1) < 0.03);

// No page is told its zoom, but Chromium leaves it out of the pointer's place on the screen.
function learnZoom(event) {
  if (!start || event.timeStamp - start.timeStamp > STROKE.millis) start = event;
  const onPage = Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY);
  if (onPage < STROKE.pixels) return;
  const zoom = zoomNear(Math.hypot(event.screenX - start.screenX, event.screenY - start.screenY) / onPage);
  if (zoom) density = devicePixelRatio / zoom;
  start = event;
}

// `wheelDelta` is 120 a notch on every system, but Chromium divides it by the zoom.
function notches(wheelDelta) {
  const zoom = (density ? zoomNear(devicePixelRatio / density) : zoomNear(outerWidth / innerWidth)) ?? 1;
  const zoomed = (wheelDelta * zoom) / 120;
  // It is cut to a whole number.
  if (Math.round(zoomed) && Math.abs(zoomed - Math.round(zoomed)) < zoom / 120) return Math.round(zoomed);
  return wheelDelta % 120 ? zoomed : wheelDelta / 120;
}

function wheel(event) {
  // The page scrolls until the player has chosen the game, and Ctrl zooms it.
  if (!isEngaged() || event.ctrlKey) return;
  const counted = event.wheelDeltaX || event.wheelDeltaY;
  const right = counted ? -notches(event.wheelDeltaX) : event.deltaX / NOTCH[event.deltaMode];
  const up = counted ? notches(event.wheelDeltaY) : -event.deltaY / NOTCH[event.deltaMode];
  sendMods(event);
  send("wheel", event.timeStamp, right, up);
  event.preventDefault();
  miniquad.wheel(event);
}

export function startWheel() {
  listen(canvas, "wheel", wheel, { passive: false });
  listen(window, "pointermove", learnZoom, { capture: true });
}
