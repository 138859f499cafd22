// What the cursor looks like.

import { game, string } from "./game.js";
import { clientOf, pictureOf } from "./window.js";

// A lock hides the cursor, so a confined pointer gets one drawn.
const arrow = document.createElement("div");
arrow.style.cssText = `position: fixed; width: 12px; height: 18px; pointer-events: none;
  background: white; mix-blend-mode: difference; clip-path: polygon(0 0, 100% 70%, 0 100%)`;

const cursor = {
  shape: "",
  shown: true,
  // The game asked for a lock that it does not hold, so the player needs a cursor to click with.
  refused: false,
  confinedAt: null,
};

export function drawCursor(changes) {
  const { shape, shown, refused, confinedAt } = Object.assign(cursor, changes);
  canvas.style.cursor = !game.running ? "" : shown || refused ? shape : "none";
  if (!confinedAt || !shown) return arrow.remove();
  const [left, top] = clientOf(...confinedAt);
  Object.assign(arrow.style, { left: `${left}px`, top: `${top}px` });
  if (!arrow.isConnected) canvas.after(arrow);
}

export const cursorImports = {
  allegretto_show_cursor: (shown) => drawCursor({ shown }),
  allegretto_set_cursor: (name, length) => drawCursor({ shape: string(name, length) }),
  allegretto_set_cursor_image: (pixels, width, height, x, y) =>
    drawCursor({ shape: `url(${pictureOf(pixels, width, height)}) ${x} ${y}, default` }),
  sapp_set_cursor(name, length) {
    const shape = string(name, length);
    drawCursor(shape === "none" ? { shown: false } : { shown: true, shape });
  },
};
