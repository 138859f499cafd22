// `localStorage` for `storage/browser.rs`. It throws where it is full or switched off.

import { bytes, string } from "./game.js";

export const storageImports = {
  allegretto_stored(key, length, text, room) {
    try {
      const item = localStorage.getItem(string(key, length));
      if (item === null) return -1;
      const start = new TextEncoder().encode(item).subarray(0, room);
      bytes(text, room).set(start);
      return start.length;
    } catch {
      return -2;
    }
  },
  allegretto_store(key, length, text, textLength) {
    try {
      localStorage.setItem(string(key, length), string(text, textLength));
      return true;
    } catch {
      return false;
    }
  },
};
