// The way to the game's WebAssembly. `canvas`, `wasm_exports` and `wasm_memory` are miniquad's.

export const game = {
  // It has started, and has neither ended nor crashed.
  running: false,
  // It reads this plugin's events, rather than macroquad's alone.
  attached: false,
  // Its frame is running, so miniquad cannot be called.
  inFrame: false,
};

let held = null;
let parcels = [];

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

// Delivers the event that is being held, if there is one. During a frame it goes on waiting.
export function release() {
  const deliver = held?.deliver;
  if (deliver && !game.inFrame) deliver(reclaim(() => true));
}

// Listens for as long as the game runs.
export function listen(target, type, handle, options) {
  target.addEventListener(type, (event) => game.running && handle(event), options);
}

export const bytes = (address, length) => new Uint8Array(wasm_memory.buffer, address >>> 0, length);

export const string = (address, length) =>
  new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes(address, length));

// Sets text or bytes aside for `receive` in `page.rs`, and gives their length.
export function give(content) {
  parcels.push(typeof content === "string" ? new TextEncoder().encode(content) : content);
  return parcels.at(-1).length;
}

// Calls a function of `inbox.rs` that receives these contents, in this order.
export function sendWith(contents, name, ...values) {
  release();
  send(name, ...values, ...contents.map(give));
  parcels = [];
}

export const gameImports = {
  allegretto_receive: (address, length) =>
    bytes(address, length).set(parcels.shift().subarray(0, length)),
};
