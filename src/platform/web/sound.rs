//! kira's output in a browser. The plugin asks for blocks between frames, a little ahead of time.

use std::cell::RefCell;

use kira::backend::{Backend, Renderer};

/// Stereo frames in a block. `js/sound.js` has the same.
const BLOCK: usize = 512;

// SAFETY: these are the plugin's signatures, and it touches no memory in them.
#[link(wasm_import_module = "env")]
unsafe extern "C" {
    /// The sample rate, or 0 if there is no Web Audio.
    safe fn allegretto_sound_open() -> u32;
    safe fn allegretto_sound_close();
}

/// Every open output plays through the page's one audio context.
struct Mixer {
    renderers: Vec<(u32, Renderer)>,
    outputs_made: u32,
    block: [f32; 2 * BLOCK],
}

thread_local! {
    static MIXER: RefCell<Mixer> = const {
        RefCell::new(Mixer { renderers: Vec::new(), outputs_made: 0, block: [0.0; 2 * BLOCK] })
    };
}

pub(crate) struct Output(u32);

impl Backend for Output {
    type Settings = ();
    type Error = String;

    fn setup((): (), _: usize) -> Result<(Output, u32), String> {
        let rate = allegretto_sound_open();
        if rate == 0 {
            return Err("this page has no Web Audio".into());
        }
        MIXER.with_borrow_mut(|mixer| {
            mixer.outputs_made += 1;
            Ok((Output(mixer.outputs_made), rate))
        })
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), String> {
        MIXER.with_borrow_mut(|mixer| mixer.renderers.push((self.0, renderer)));
        Ok(())
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        MIXER.with_borrow_mut(|mixer| mixer.renderers.retain(|(id, _)| *id != self.0));
        allegretto_sound_close();
    }
}

/// Mixes the next block, left and right in turn. It stays in place until the next call.
// SAFETY: the name starts with the crate's, so no other symbol has it.
#[unsafe(no_mangle)]
extern "C" fn allegretto_sound_block() -> *const f32 {
    MIXER.with_borrow_mut(|Mixer { renderers, block, .. }| {
        block.fill(0.0);
        for (_, renderer) in renderers {
            let mut part = [0.0; 2 * BLOCK];
            renderer.on_start_processing();
            renderer.process(&mut part, 2);
            block.iter_mut().zip(part).for_each(|(sum, sample)| *sum += sample);
        }
        block.as_ptr()
    })
}
