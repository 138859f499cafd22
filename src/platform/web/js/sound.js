// Sound. The game mixes on the page's one thread, so its blocks are booked a little ahead, end to
// end on the audio clock.

import { game } from "./game.js";

const BLOCK = 512;
const PUMP_MS = 10;
// Seconds ahead. Each gap lengthens the lead, and it shrinks again while there is none.
const LEAD = { least: 0.05, most: 0.25, growth: 1.5, decay: 0.9995 };

let context = null;
let outputs = 0;
let timer = null;
let lead = LEAD.least;
// The first sample that has no block yet, or null while nothing plays.
let next = null;
// Up to this page time, sound that the browser would not play has been thrown away.
let passed = 0;

function mix() {
  const address = wasm_exports.allegretto_sound_block() >>> 0;
  return new Float32Array(wasm_memory.buffer, address, 2 * BLOCK);
}

function book(samples, start) {
  if (samples.every((sample) => sample === 0)) return;
  const buffer = context.createBuffer(2, BLOCK, context.sampleRate);
  for (const side of [0, 1]) {
    const channel = buffer.getChannelData(side);
    for (let i = 0; i < BLOCK; i++) channel[i] = samples[2 * i + side];
  }
  const source = new AudioBufferSourceNode(context, { buffer });
  source.connect(context.destination);
  source.start(start / context.sampleRate);
}

function pump() {
  if (!game.running) return;
  const rate = context.sampleRate;
  if (context.state !== "running") {
    // Sounds keep time in silence, or all would play at once at the player's first click.
    const now = performance.now();
    for (passed = Math.max(passed, now - 2000); passed < now; passed += (1000 * BLOCK) / rate)
      mix();
    next = null;
    return;
  }
  const now = context.currentTime * rate;
  if (next === null || next < now) {
    if (next !== null) lead = Math.min(lead * LEAD.growth, LEAD.most);
    next = Math.ceil(now + (lead * rate) / 2);
  }
  for (; next < now + lead * rate; next += BLOCK) book(mix(), next);
  lead = Math.max(lead * LEAD.decay, LEAD.least);
  passed = performance.now();
}

export const soundImports = {
  allegretto_sound_open() {
    try {
      context ??= new AudioContext();
    } catch {
      return 0;
    }
    if (outputs++ === 0)
      [timer, next, passed] = [setInterval(pump, PUMP_MS), null, performance.now()];
    return context.sampleRate;
  },
  allegretto_sound_close() {
    if (--outputs === 0) clearInterval(timer);
  },
};

export function startSound() {
  // A page may make no sound until the player has done one of these.
  for (const type of ["keydown", "pointerdown", "pointerup", "touchend"]) {
    const resume = () => context && context.state !== "running" && context.resume().catch(() => {});
    window.addEventListener(type, resume, { capture: true });
  }
}
