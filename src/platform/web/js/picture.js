// macroquad clears the canvas at the start of every frame, so a game that awaits a file would show
// black. That clear is put off until something is drawn: an untouched canvas keeps its picture.

import { game } from "./game.js";

// The frame has not cleared yet.
let fresh = false;
// The colour of the clear that is put off.
let owed = null;

export function beginPicture() {
  [fresh, owed] = [game.attached, null];
}

function clearNow() {
  if (!owed) return;
  const [target, colour] = [gl.FRAMEBUFFER_BINDING, gl.COLOR_CLEAR_VALUE].map((name) =>
    gl.getParameter(name),
  );
  const scissors = gl.isEnabled(gl.SCISSOR_TEST);
  gl.bindFramebuffer(gl.FRAMEBUFFER, null);
  gl.disable(gl.SCISSOR_TEST);
  gl.clearColor(...owed);
  gl.clear(gl.COLOR_BUFFER_BIT);
  gl.clearColor(...colour);
  if (scissors) gl.enable(gl.SCISSOR_TEST);
  gl.bindFramebuffer(gl.FRAMEBUFFER, target);
  owed = null;
}

// `env` has miniquad's imports, which these wrap.
export function pictureImports(env) {
  const wrapped = { allegretto_show_frame: clearNow };
  for (const name of Object.keys(env).filter((name) =>
    /^gl(Clear$|DrawArrays|DrawElements)/.test(name),
  )) {
    const draw = env[name];
    wrapped[name] = (a, b, c, d, e) => {
      if (fresh && name === "glClear") {
        [fresh, owed] = [false, gl.getParameter(gl.COLOR_CLEAR_VALUE)];
        return;
      }
      if (owed && !gl.getParameter(gl.FRAMEBUFFER_BINDING)) clearNow();
      draw(a, b, c, d, e);
    };
  }
  return wrapped;
}
