// Files and text that are dragged onto the game.

import { game, listen, send, sendWith } from "./game.js";
import { isMargin } from "./focus.js";
import { tellFiles } from "./miniquad.js";
import { showNotice } from "./status.js";
import { placeOf } from "./window.js";

// For all the files of a drop. The game's memory holds them, and never shrinks.
const MAX_MIB = 64;

// Where the drag was last reported.
let last = null;
// Drops are read one after another, so that they keep their order.
let reading = Promise.resolve();

function over(event) {
  // A file that just misses the canvas would replace the page.
  if (event.target === canvas || isMargin(event.target)) event.preventDefault();
  if (event.target !== canvas) return;
  const place = placeOf(event);
  // It repeats while the pointer rests.
  if (String(place) !== last) send("drag", event.timeStamp, true, ...place);
  last = String(place);
}

function leave() {
  last = null;
  send("drag", performance.now(), false);
}

async function contentsOf(file) {
  try {
    return [file.name, new Uint8Array(await file.arrayBuffer())];
  } catch {
    throw new Error(`Cannot read ${file.name}. Is it a folder?`);
  }
}

async function deliver(place, files, text) {
  if (files.reduce((sum, file) => sum + file.size, 0) > MAX_MIB * 2 ** 20) {
    throw new Error(`A drop may hold ${MAX_MIB} MiB at most.`);
  }
  const contents = await Promise.all(files.map(contentsOf));
  if (!game.running) return;
  for (const file of contents) sendWith(file, "dropped_file");
  sendWith([text], "drop", performance.now(), ...place);
  if (files.length) tellFiles(contents);
}

function drop(event) {
  if (event.target === canvas || isMargin(event.target)) event.preventDefault();
  if (event.target !== canvas) return;
  const [place, files] = [placeOf(event), [...event.dataTransfer.files]];
  const text = files.length ? "" : event.dataTransfer.getData("text/plain");
  if (!files.length && !text) return leave();
  last = null;
  reading = reading
    .then(() => deliver(place, files, text))
    .catch((refusal) => {
      leave();
      showNotice(refusal.message);
    });
}

export function startDrops() {
  listen(window, "dragenter", over);
  listen(window, "dragover", over);
  listen(canvas, "dragleave", leave);
  listen(window, "drop", drop);
}
