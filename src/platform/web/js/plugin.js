// allegretto's plugin for miniquad's `gl.js`, which the page loads first. This file starts and ends
// the game; each of the others has one part of the page.

import { game, gameImports, listen, string } from "./game.js";
import { clipboardImports, startClipboard } from "./clipboard.js";
import { cursorImports } from "./cursor.js";
import { startDrops } from "./drops.js";
import { field, restateFocus, startFocus } from "./focus.js";
import { close, frameImports, startFrames, takeFrames } from "./frames.js";
import { keyImports, restateKeys, startKeys } from "./keys.js";
import { link } from "./loader.js";
import { dropListeners, takeListeners, withoutAlerts } from "./miniquad.js";
import { padImports, startPads } from "./pads.js";
import { pictureImports } from "./picture.js";
import { pointerImports, startPointer, syncLock } from "./pointer.js";
import { soundImports, startSound } from "./sound.js";
import { showEnd } from "./status.js";
import { storageImports } from "./storage.js";
import { startText, textImports } from "./text.js";
import { startWheel } from "./wheel.js";
import { setSize, windowImports } from "./window.js";

// `page.rs` has the same.
const VERSION = 2;

// In this order: the game loses the focus before it is hidden.
const PARTS = [
  startFocus,
  startKeys,
  startText,
  startClipboard,
  startPointer,
  startWheel,
  startDrops,
  startPads,
  startSound,
  startFrames,
];

// `allegretto::run` opened the window, so the game ends with its queue.
let opened = false;
let ended = false;
let failed = false;
let lastError = null;

// Gives the keys and the pointer back to the page, and says why. The first failure is the cause.
function stop(message) {
  game.running = game.attached = false;
  if (!failed) showEnd(message);
  field.remove();
  dropListeners();
  canvas.style.touchAction = "";
  syncLock();
}

function fail(message, stack = "") {
  if (!failed) console.error(`${message}\n${stack}`.trim());
  stop(message);
  failed = true;
}

const crashed = (error) => fail(`The game crashed: ${error}`, error.stack);

function loseGraphics({ timeStamp }) {
  // The game may still save, though nothing can be drawn again.
  close(timeStamp);
  fail("The browser took the game's graphics away (the WebGL context was lost).");
}

const lifeImports = ({ console_error, init_webgl, run_animation_loop }) => ({
  allegretto_version: () => VERSION,
  allegretto_now: () => performance.now(),
  allegretto_has_webgl: (second) =>
    !!document.createElement("canvas").getContext(second ? "webgl2" : "webgl"),
  allegretto_open(title, length, width, height, fills) {
    document.title = string(title, length);
    setSize(!fills && width, height);
    opened = true;
  },
  allegretto_fail: (message, length) => fail(string(message, length)),
  allegretto_attach() {
    game.attached = true;
    restateFocus();
    restateKeys();
  },
  allegretto_detach() {
    game.attached = false;
    pointerImports.allegretto_set_pointer(false, false);
    textImports.allegretto_set_text_input(false);
    ended = opened;
    if (ended) stop("The game has ended.");
  },
  // An error before the window opens, or just after the queue has gone, is the game's last word.
  console_error(text) {
    console_error(text);
    if (ended) stop(UTF8ToString(text));
    else if (!game.running) lastError = UTF8ToString(text);
  },
  init_webgl: (version) => withoutAlerts(() => init_webgl(version)),
  run_animation_loop(blocking) {
    takeFrames(crashed);
    takeListeners(() => run_animation_loop(blocking));
    game.running = true;
    PARTS.forEach((start) => start());
    listen(canvas, "webglcontextlost", loseGraphics);
  },
});

// Runs the game at this address in the page's `#glcanvas`. `pixelRatio` sets the canvas's pixels to
// a CSS pixel, in place of the display's.
export async function start(address, { pixelRatio } = {}) {
  if (!window.importObject) return showEnd("Cannot load gl.js.");
  const register_plugin = ({ env }) =>
    Object.assign(
      env,
      lifeImports(env),
      pictureImports(env),
      windowImports(pixelRatio),
      gameImports,
      frameImports,
      keyImports,
      textImports,
      clipboardImports,
      pointerImports,
      cursorImports,
      padImports,
      soundImports,
      storageImports,
    );
  miniquad_add_plugin({ name: "allegretto", version: VERSION, register_plugin });
  const main = await link(address).catch((error) =>
    fail(`Cannot load ${address}: ${error.message}`),
  );
  try {
    main?.();
  } catch (error) {
    crashed(error);
  }
  if (!game.running) fail(lastError ?? "The game ended before it opened a window.");
}
