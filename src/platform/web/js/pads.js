// Gamepads. The browser gives only their state, so it is read often enough to catch every tap.

import { game, give, listen } from "./game.js";

const POLL_MS = 4;

// Every pad that has been seen, at the number that the game knows it by: its `id`, its last `index`,
// and the `state` that it last read, which is null while it is gone.
const seen = [];
let watching = false;
let timer = null;
let lastPoll = 0;

function all() {
  try {
    return [...navigator.getGamepads()].filter((pad) => pad?.connected);
  } catch {
    // An insecure page or a frame may be denied gamepads.
    return [];
  }
}

const isSame = (entry, pad) => entry.index === pad.index && entry.id === pad.id;

const find = (number) => all().find((pad) => seen[number]?.state && isSame(seen[number], pad));

// A browser gives a pad that comes back any free index, but it should get its old number.
function entryFor(pad) {
  const gone = seen.filter(({ id, state }) => id === pad.id && !state);
  const here = seen.find((entry) => entry.state && isSame(entry, pad));
  const entry = here ??
    gone.find(({ index }) => index === pad.index) ??
    gone[0] ?? { id: pad.id, state: null };
  if (!seen.includes(entry)) seen.push(entry);
  return Object.assign(entry, { index: pad.index });
}

function read(pad, stamp) {
  const entry = entryFor(pad);
  const number = seen.indexOf(entry);
  if (!entry.state) wasm_exports.allegretto_pad(stamp, number, true);
  const state = { button: pad.buttons.map(({ value }) => value), axis: [...pad.axes] };
  for (const kind in state) {
    state[kind].forEach((value, i) => {
      if (value !== (entry.state?.[kind][i] ?? 0))
        wasm_exports["allegretto_pad_" + kind](stamp, number, i, value);
    });
  }
  entry.state = state;
}

function poll() {
  const pads = watching && game.running ? all() : [];
  const [earliest, latest] = [lastPoll, (lastPoll = performance.now())];
  seen.forEach((entry, number) => {
    if (!entry.state || pads.some((pad) => isSame(entry, pad))) return;
    entry.state = null;
    if (game.running) wasm_exports.allegretto_pad(latest, number, false);
  });
  for (const pad of pads) {
    // A change came between two polls. Safari's own stamps are on another clock.
    const { timestamp } = pad;
    read(pad, earliest <= timestamp && timestamp <= latest ? timestamp : latest);
  }
  clearTimeout(timer);
  if (pads.length) timer = setTimeout(poll, POLL_MS);
}

export const padImports = {
  allegretto_watch_pads(on) {
    watching = !!on;
    queueMicrotask(poll);
  },
  allegretto_pad_name: (number) => give(find(number)?.id ?? ""),
  allegretto_rumble(number, strongMagnitude, weakMagnitude, duration) {
    const motors = find(number)?.vibrationActuator;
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
