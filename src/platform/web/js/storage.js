// `localStorage` for `storage/browser.rs`. It throws where it is full or switched off.

import { give, string } from "./game.js";

export const storageImports = {
  allegretto_stored(key, length) {
    try {
      const item = localStorage.getItem(string(key, length));
      return item === null ? -1 : give(item);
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
