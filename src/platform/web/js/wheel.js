// The wheels, in notches.

import { listen, send } from "./game.js";
import { isEngaged } from "./focus.js";
import { sendMods } from "./keys.js";
import { miniquad } from "./miniquad.js";

// The lines that Firefox scrolls a notch, unless the player has changed that.
const USUAL_LINES = navigator.platform.startsWith("Linux") ? 6 : 3;
// The steps of Chromium's page zoom.
const ZOOMS = [
  1 / 4,
  1 / 3,
  1 / 2,
  2 / 3,
  0.75,
  0.8,
  0.9,
  1,
  1.1,
  1.25,
  1.5,
  1.75,
  2,
  2.5,
  3,
  4,
  5,
];
// The pointer has to go this far in one stroke to tell two steps apart.
const STROKE = { pixels: 50, millis: 500 };

// `devicePixelRatio` at a zoom of 100%, once it is known.
let density = null;
// Where the pointer's stroke began.
let start = null;
// The fewest lines that an event with one notch has had.
let fewestLines = Infinity;

const zoomNear = (ratio) => ZOOMS.find((zoom) => Math.abs(ratio / zoom - 1) < 0.03);

// No page is told its zoom, but Chromium leaves it out of the pointer's place on the screen.
function learnZoom(event) {
  if (!start || event.timeStamp - start.timeStamp > STROKE.millis) start = event;
  const onPage = Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY);
  if (onPage < STROKE.pixels) return;
  const zoom = zoomNear(
    Math.hypot(event.screenX - start.screenX, event.screenY - start.screenY) / onPage,
  );
  if (zoom) density = devicePixelRatio / zoom;
  start = event;
}

// `wheelDelta` is 120 a notch on every system, but Chromium divides it by the zoom.
function unzoomed(wheelDelta) {
  const zoom =
    (density ? zoomNear(devicePixelRatio / density) : zoomNear(outerWidth / innerWidth)) ?? 1;
  const zoomed = (wheelDelta * zoom) / 120;
  // It is cut to a whole number.
  if (Math.round(zoomed) && Math.abs(zoomed - Math.round(zoomed)) < zoom / 120)
    return Math.round(zoomed);
  return wheelDelta % 120 ? zoomed : wheelDelta / 120;
}

// Firefox merges the events that a busy page has not taken, and adds up only their lines.
function fromLines(lines, wheelDelta) {
  if (Math.abs(wheelDelta) === 120) fewestLines = Math.min(fewestLines, Math.abs(lines));
  const changed = fewestLines % USUAL_LINES > 0;
  return lines / (changed ? fewestLines : USUAL_LINES);
}

// Right or down. `delta` is in pixels, lines or pages, by `mode`.
function notches(mode, delta, wheelDelta) {
  if (!delta) return 0;
  // macOS gives more lines the faster the wheel turns.
  const steady = !navigator.platform.startsWith("Mac");
  if (mode === WheelEvent.DOM_DELTA_LINE && (steady || !wheelDelta))
    return fromLines(delta, wheelDelta);
  if (wheelDelta) return -unzoomed(wheelDelta);
  return mode === WheelEvent.DOM_DELTA_PIXEL ? delta / 120 : delta;
}

function wheel(event) {
  // The page scrolls until the player has chosen the game, and Ctrl zooms it.
  if (!isEngaged() || event.ctrlKey) return;
  // Firefox gives lines only to a page that reads the mode first.
  const { deltaMode, deltaX, deltaY, wheelDeltaX, wheelDeltaY } = event;
  const [right, down] = [
    notches(deltaMode, deltaX, wheelDeltaX),
    notches(deltaMode, deltaY, wheelDeltaY),
  ];
  sendMods(event);
  send("wheel", event.timeStamp, right, 0 - down);
  event.preventDefault();
  // miniquad expects pixels.
  miniquad.wheel(
    deltaMode ? { deltaX: 120 * right, deltaY: 120 * down, preventDefault() {} } : event,
  );
}

export function startWheel() {
  listen(canvas, "wheel", wheel, { passive: false });
  listen(window, "pointermove", learnZoom, { capture: true });
}
