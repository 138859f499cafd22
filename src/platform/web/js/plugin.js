// allegretto's plugin for miniquad's `gl.js`, which the page loads first.

import { game, listen, send, string } from "./game.js";
import { field, restateFocus, shownAgain, startFocus } from "./focus.js";
import { keyImports, restateKeys, startKeys } from "./keys.js";
import { padImports, startPads } from "./pads.js";
import { drawArrow, pointerImports, startPointer, syncLock } from "./pointer.js";
import { soundImports, startSound } from "./sound.js";
import { storageImports } from "./storage.js";

// `page.rs` has the same.
const VERSION = 1;
// More than a game needs to work through its queue to `Close`.
const LAST_FRAMES = 8;

// The canvas's own full screen would shut out the field that holds the focus, so the page takes it.
const FULL_SCREEN = `:root:fullscreen #glcanvas {
  position: fixed !important; inset: 0 !important; width: 100vw !important; height: 100vh !important
}`;

let failed = false;
// `allegretto::run` opened the window, so the game ends with its queue.
let opened = false;
let ended = false;

function addStyle(rule) {
  document.head.appendChild(document.createElement("style")).textContent = rule;
}

// Shows text in the page's `#status`, if it has one.
function status(text) {
  const element = document.getElementById("status");
  if (element) element.textContent = text;
}

// Gives the keys and the pointer back to the page.
function stop() {
  game.running = game.attached = false;
  field.remove();
  canvas.onkeydown = null;
  canvas.style.cursor = "";
  syncLock();
}

function fail(message) {
  failed = true;
  status(message);
  stop();
}

function open(title, length, width, height, fills) {
  document.title = string(title, length);
  // Any rule of the page's own outweighs `:where`.
  const [w, h] = fills ? ["100vw", "100dvh"] : [`${width}px`, `${height}px`];
  addStyle(`:where(#glcanvas) { width: ${w}; height: ${h} }`);
  opened = true;
}

// The page is going for good, so the game gets its `Close` now or never.
function close(event) {
  if (event.persisted) return;
  send("close", event.timeStamp);
  for (let i = 0; i < LAST_FRAMES && game.attached; i++) wasm_exports.frame();
}

function register(imports) {
  const { console_error, run_animation_loop, sapp_set_clipboard, sapp_set_cursor } = imports.env;
  Object.assign(imports.env, keyImports, pointerImports, padImports, soundImports, storageImports, {
    allegretto_version: () => VERSION,
    allegretto_now: () => performance.now(),
    allegretto_has_webgl: (second) =>
      !!document.createElement("canvas").getContext(second ? "webgl2" : "webgl"),
    allegretto_open: open,
    allegretto_fail: (message, length) => fail(string(message, length)),
    allegretto_shown_again: shownAgain,
    allegretto_attach() {
      game.attached = true;
      restateFocus();
      restateKeys();
    },
    allegretto_detach() {
      game.attached = false;
      pointerImports.allegretto_set_pointer(false, false);
      if (!opened) return;
      ended = true;
      stop();
      status("The game has ended.");
    },
    // The error that a game ends with is logged just after its queue has gone.
    console_error(text) {
      console_error(text);
      if (ended) status(UTF8ToString(text));
    },
    run_animation_loop(blocking) {
      run_animation_loop(blocking);
      game.running = true;
      status("");
      addStyle(FULL_SCREEN);
      [startFocus, startKeys, startPointer, startPads, startSound].forEach((start) => start());
      // miniquad watches only the window, but the page's layout may resize the canvas too.
      new ResizeObserver(() => game.running && window.onresize()).observe(canvas);
      listen(window, "pagehide", close);
    },
    sapp_is_fullscreen: () => document.fullscreenElement === document.documentElement,
    sapp_set_fullscreen(on) {
      const change = on ? document.documentElement.requestFullscreen?.() : document.exitFullscreen?.();
      change?.catch((refusal) => console.warn(refusal.message));
    },
    sapp_set_cursor(name, length) {
      sapp_set_cursor(name, length);
      drawArrow();
    },
    // miniquad only keeps the text for the next copy, and Ctrl+C's own has been and gone.
    sapp_set_clipboard(text, length) {
      sapp_set_clipboard(text, length);
      navigator.clipboard?.writeText(string(text, length)).catch(() => {});
    },
  });
}

// Runs the game at this address in the page's `#glcanvas`.
export function start(address) {
  // miniquad calls the game's `main` straight after this.
  const on_init = () =>
    queueMicrotask(() => game.running || failed || fail("The game ended before it opened a window."));
  miniquad_add_plugin({ name: "allegretto", version: VERSION, register_plugin: register, on_init });
  load(address);
}
