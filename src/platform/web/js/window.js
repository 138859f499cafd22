// The canvas as a window. The game's units are the canvas's CSS pixels.

import { bytes, send, string } from "./game.js";

// The canvas's own full screen would shut out the text field, so the page takes it.
const FULL_SCREEN = `:root:fullscreen #glcanvas {
  position: fixed !important; inset: 0 !important; width: 100vw !important; height: 100vh !important
}`;
// The game asks again every ten seconds while a gamepad is in use.
const AWAKE_MS = 30_000;

const style = document.createElement("style");
// The canvas's pixels to a unit. macroquad reads it only once.
let ratio = 1;
// The `devicePixelRatio` that the game knows of, or null if it does not draw by that.
let toldScale = null;
let fills = false;

// A distance on the page, which may be scaled by a transform, in the game's units.
export function scaled(x, y, box = canvas.getBoundingClientRect()) {
  return [(x * canvas.clientWidth) / box.width, (y * canvas.clientHeight) / box.height];
}

export function placeOf({ clientX, clientY }) {
  const box = canvas.getBoundingClientRect();
  return scaled(clientX - box.left, clientY - box.top, box);
}

// The reverse of `placeOf`.
export function clientOf(x, y) {
  const { left, top, width, height } = canvas.getBoundingClientRect();
  return [left + (x * width) / canvas.clientWidth, top + (y * height) / canvas.clientHeight];
}

// The address of a picture of these RGBA pixels.
export function pictureOf(pixels, width, height) {
  const data = new Uint8ClampedArray(bytes(pixels, 4 * width * height));
  const picture = Object.assign(document.createElement("canvas"), { width, height });
  picture.getContext("2d").putImageData(new ImageData(data, width, height), 0, 0);
  return picture.toDataURL();
}

// With no size, the canvas fills the page.
export function setSize(width, height) {
  fills = !width;
  const [w, h] = fills ? ["100vw", "100dvh"] : [`${width}px`, `${height}px`];
  // Any rule of the page's own outweighs `:where`.
  style.textContent = `:where(#glcanvas) { width: ${w}; height: ${h} } ${FULL_SCREEN}`;
  document.head.append(style);
}

// Gives the canvas the pixels that its size on the page calls for. True if that changed them.
function fit() {
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) =>
    Math.round(side * ratio),
  );
  if (!width || !height || (canvas.width === width && canvas.height === height)) return false;
  Object.assign(canvas, { width, height });
  return true;
}

// Before each frame, since resizing a canvas wipes it.
export function syncWindow() {
  if (fit()) wasm_exports.resize(canvas.width, canvas.height);
  if (toldScale !== null && toldScale !== Math.max(devicePixelRatio, 1)) {
    toldScale = Math.max(devicePixelRatio, 1);
    send("scale", performance.now(), toldScale);
  }
}

const isFullscreen = () => document.fullscreenElement === document.documentElement;

function setFullscreen(on) {
  if (!!on === isFullscreen()) return true;
  if (on && (!document.fullscreenEnabled || navigator.userActivation?.isActive === false))
    return false;
  const change = on ? document.documentElement.requestFullscreen() : document.exitFullscreen();
  change.catch((refusal) => console.warn(refusal.message));
  return true;
}

// `pixelRatio` is the page's choice, if it has made one.
export const windowImports = (pixelRatio) => ({
  setup_canvas_size(dense) {
    if (dense) ratio = pixelRatio ?? (toldScale = Math.max(devicePixelRatio, 1));
    // A game with its own frame loop does not say what size it wants.
    if (!style.isConnected) setSize(canvas.hasAttribute("width") && canvas.width, canvas.height);
    // miniquad places the mouse by this.
    window.dpi_scale = () => ratio;
    fit();
  },
  dpi_scale: () => ratio,
  sapp_is_fullscreen: isFullscreen,
  sapp_set_fullscreen: setFullscreen,
  allegretto_is_fullscreen: isFullscreen,
  allegretto_set_fullscreen: setFullscreen,
  allegretto_set_size(width, height) {
    if (fills) return false;
    setSize(width, height);
    return canvas.clientWidth === width && canvas.clientHeight === height;
  },
  allegretto_set_title: (title, length) => (document.title = string(title, length)),
  allegretto_set_icon(pixels, width, height) {
    document.querySelectorAll("link[rel~=icon]").forEach((link) => link.remove());
    const href = pictureOf(pixels, width, height);
    document.head.append(Object.assign(document.createElement("link"), { rel: "icon", href }));
  },
  allegretto_keep_awake() {
    const keep = (lock) => setTimeout(() => lock.release(), AWAKE_MS);
    navigator.wakeLock?.request("screen").then(keep, () => {});
    return !!navigator.wakeLock;
  },
  allegretto_screen_width: () => Math.round(screen.width * devicePixelRatio),
  allegretto_screen_height: () => Math.round(screen.height * devicePixelRatio),
  allegretto_screen_scale: () => devicePixelRatio,
});
