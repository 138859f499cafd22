// The game's frames, and what it is told when they stop: a hidden page may never come back.

import { game, listen, send } from "./game.js";
import { beginPicture } from "./picture.js";
import { syncWindow } from "./window.js";

// More than a game needs to work through its queue.
const EXTRA_FRAMES = 8;

let frameTime = 0;
let wasHidden = false;
let crashed = null;

function frame() {
  game.inFrame = true;
  try {
    syncWindow();
    beginPicture();
    wasm_exports.frame();
  } catch (error) {
    crashed(error);
  }
  game.inFrame = false;
}

// In place of miniquad's function of this name.
function animation(stamp) {
  if (!game.running) return;
  frameTime = stamp;
  frame();
  if (blocking_event_loop) return;
  // miniquad may have asked for one too.
  cancelAnimationFrame(animation_frame_timeout);
  animation_frame_timeout = requestAnimationFrame(animation);
}

// Lets the game get to its events without waiting for an animation frame, which may never come.
export function runNow(frames = EXTRA_FRAMES) {
  for (let i = 0; i < frames && game.attached && !game.inFrame; i++) frame();
}

function setVisible(stamp, visible) {
  wasHidden ||= !visible;
  send("visible", stamp, visible);
  if (!visible) runNow();
}

export function close(stamp) {
  send("close", stamp);
  runNow();
}

// Even a page that is kept for the Back button may be thrown away with no further word.
function leave({ timeStamp }) {
  setVisible(timeStamp, false);
  close(timeStamp);
  const comeBack = ({ timeStamp }) =>
    game.running ? setVisible(timeStamp, !document.hidden) : location.reload();
  addEventListener("pageshow", comeBack, { once: true });
}

export const frameImports = {
  allegretto_frame_time: () => frameTime,
  // True once after each time that the page was hidden.
  allegretto_shown_again() {
    const again = wasHidden && !document.hidden;
    wasHidden = document.hidden;
    return again;
  },
};

// Call it before miniquad asks for the first frame. `onCrash` gets what a frame throws.
export function takeFrames(onCrash) {
  crashed = onCrash;
  window.animation = animation;
}

export function startFrames() {
  listen(document, "visibilitychange", ({ timeStamp }) => setVisible(timeStamp, !document.hidden));
  listen(window, "pagehide", leave);
}
