// Gamepads. The browser gives only their state, so it is read often enough to catch every tap.

import { bytes, game, listen } from "./game.js";

const POLL_MS = 4;

// What each pad read last, by its index.
const known = new Map();
let watching = false;
let timer = null;

function all() {
  try {
    return [...navigator.getGamepads()].filter((pad) => pad?.connected);
  } catch {
    // An insecure page or a frame may be denied gamepads.
    return [];
  }
}

const find = (index) => all().find((pad) => pad.index === index);

function report(pad, before, now, tell) {
  now.forEach((value, i) => {
    if (value !== (before[i] ?? 0)) tell(pad.timestamp, pad.index, i, value);
  });
}

function poll() {
  const pads = watching && game.running ? all() : [];
  for (const [index, { id }] of known) {
    if (pads.some((pad) => pad.index === index && pad.id === id)) continue;
    known.delete(index);
    if (game.running) wasm_exports.allegretto_pad(performance.now(), index, false);
  }
  for (const pad of pads) {
    if (!known.has(pad.index)) wasm_exports.allegretto_pad(pad.timestamp, pad.index, true);
    const before = known.get(pad.index) ?? { buttons: [], axes: [] };
    const now = { id: pad.id, buttons: pad.buttons.map(({ value }) => value), axes: [...pad.axes] };
    report(pad, before.buttons, now.buttons, wasm_exports.allegretto_pad_button);
    report(pad, before.axes, now.axes, wasm_exports.allegretto_pad_axis);
    known.set(pad.index, now);
  }
  clearTimeout(timer);
  if (pads.length) timer = setTimeout(poll, POLL_MS);
}

export const padImports = {
  allegretto_watch_pads(on) {
    watching = !!on;
    queueMicrotask(poll);
  },
  allegretto_pad_name: (index, name, room) =>
    new TextEncoder().encodeInto(find(index)?.id ?? "", bytes(name, room)).written,
  allegretto_rumble(index, strongMagnitude, weakMagnitude, duration) {
    const motors = find(index)?.vibrationActuator;
    // Chromium refuses an effect of over five seconds.
    const effect = { strongMagnitude, weakMagnitude, duration: Math.min(duration, 5000) };
    motors?.playEffect("dual-rumble", effect).catch(() => {});
    return !!motors;
  },
};

export function startPads() {
  listen(window, "gamepadconnected", poll);
  listen(window, "gamepaddisconnected", poll);
  // A hidden tab is shown no pads.
  listen(document, "visibilitychange", poll);
}
