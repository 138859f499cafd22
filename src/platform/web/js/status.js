// What the player is told, in the page's `#status` if it has one.

const NOTICE_MS = 5000;

let hint = "";
let notice = null;
let final = false;

const show = (...parts) =>
  document.getElementById("status")?.replaceChildren(...parts.filter(Boolean));
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

// `total` is 0 if the server has not told it.
export function showProgress(loaded, total) {
  const bar = make("progress", total ? { max: total, value: loaded } : {});
  const amount = total
    ? `${Math.floor((100 * loaded) / total)}%`
    : `${(loaded / 1e6).toFixed(1)} MB`;
  show(`Loading… ${amount}`, bar);
}

// It stays until the next hint. An empty one shows nothing.
export function showHint(text) {
  hint = text;
  if (!final && !notice) show(hint);
}

// It stands in for the hint for a few seconds.
export function showNotice(text) {
  console.warn(text);
  if (final) return;
  show(text);
  clearTimeout(notice);
  notice = setTimeout(() => {
    notice = null;
    showHint(hint);
  }, NOTICE_MS);
}

// Why the game has stopped, with a way to start it again.
export function showEnd(text) {
  final = true;
  show(text, make("button", { textContent: "Start again", onclick: () => location.reload() }));
}
