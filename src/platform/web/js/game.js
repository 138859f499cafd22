// The way to the game's WebAssembly. `canvas`, `wasm_exports` and `wasm_memory` are miniquad's.

export const game = {
  // It has started, and has neither ended nor crashed.
  running: false,
  // It reads this plugin's events, rather than macroquad's alone.
  attached: false,
};

let held = null;

// Calls a function of `inbox.rs`, after any event that is being held back.
export function send(name, ...values) {
  release();
  if (game.attached) wasm_exports["allegretto_" + name](...values);
}

// Holds an event back, for `millis` at most, because the next may change its meaning.
export function hold(event, millis, deliver) {
  release();
  held = { event, deliver, timer: setTimeout(release, millis) };
}

// Takes back the event that is being held, if it `matches`.
export function reclaim(matches) {
  if (!held || !matches(held.event)) return null;
  const { event, timer } = held;
  clearTimeout(timer);
  held = null;
  return event;
}

function release() {
  const deliver = held?.deliver;
  if (deliver) deliver(reclaim(() => true));
}

// Listens for as long as the game runs.
export function listen(target, type, handle, options) {
  target.addEventListener(type, (event) => game.running && handle(event), options);
}

export const bytes = (address, length) => new Uint8Array(wasm_memory.buffer, address >>> 0, length);

export const string = (address, length) => new TextDecoder().decode(bytes(address, length));
