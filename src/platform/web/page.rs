//! What the plugin does for the game. miniquad's loader turns a missing import into a function
//! that gives 0.

/// Changes with every change to these imports or to the exports. `js/plugin.js` has the same.
const VERSION: u32 = 2;

// SAFETY: these are the plugin's signatures. Those marked `safe` take and give only numbers, with
// every `bool` as 0 or 1, and touch none of the game's memory.
#[link(wasm_import_module = "env")]
unsafe extern "C" {
    safe fn allegretto_version() -> u32;
    pub safe fn allegretto_now() -> f64;
    pub safe fn allegretto_has_webgl(second: bool) -> bool;
    pub safe fn allegretto_attach();
    pub safe fn allegretto_detach();
    /// True once after each time that the tab was hidden.
    pub safe fn allegretto_shown_again() -> bool;
    pub safe fn allegretto_set_pointer(confined: bool, relative: bool);
    pub safe fn allegretto_warp(x: f32, y: f32) -> bool;
    /// What the layout has on a key: 0 for no character, and -1 if the page does not know.
    pub safe fn allegretto_key_base(number: u32) -> i32;
    pub safe fn allegretto_watch_pads(on: bool);
    pub safe fn allegretto_rumble(pad: u32, heavy: f32, light: f32, millis: f64) -> bool;
    /// The time stamp of the latest animation frame.
    pub safe fn allegretto_frame_time() -> f64;
    /// The loop means this frame to be seen, even if nothing is drawn in it.
    pub safe fn allegretto_show_frame();
    safe fn allegretto_pad_name(pad: u32) -> usize;
    safe fn allegretto_clipboard() -> usize;

    fn allegretto_open(title: *const u8, len: usize, width: i32, height: i32, fills: bool);
    fn allegretto_fail(message: *const u8, len: usize);
    fn allegretto_number_key(code: *const u8, len: usize, number: u32);
    fn allegretto_set_clipboard(text: *const u8, len: usize);
    fn allegretto_receive(bytes: *mut u8, len: usize);
}

/// miniquad's loader compares this with the plugin's.
// SAFETY: no other crate has a use for this name.
#[unsafe(no_mangle)]
extern "C" fn allegretto_crate_version() -> u32 {
    VERSION
}

pub fn has_plugin() -> bool {
    allegretto_version() == VERSION
}

/// Names the page, and gives the canvas this size unless it `fills` the page.
pub fn open(title: &str, width: i32, height: i32, fills: bool) {
    // SAFETY: the plugin reads `len` bytes, during the call.
    unsafe { allegretto_open(title.as_ptr(), title.len(), width, height, fills) }
}

/// Shows why the game has stopped, on the page and in the console.
pub fn fail(message: &str) {
    if !has_plugin() {
        return macroquad::logging::error!("{}", message.replace('\0', ""));
    }
    // SAFETY: the plugin reads `len` bytes, during the call.
    unsafe { allegretto_fail(message.as_ptr(), message.len()) }
}

/// Has the plugin report the key with this `KeyboardEvent.code` by `number`.
pub fn number_key(code: &str, number: u32) {
    // SAFETY: the plugin reads `len` bytes, during the call.
    unsafe { allegretto_number_key(code.as_ptr(), code.len(), number) }
}

/// The first `len` bytes of the next thing that the plugin has set aside.
pub fn receive(len: usize) -> Vec<u8> {
    let mut bytes = vec![0; len];
    // SAFETY: the plugin writes at most `len` bytes, during the call.
    unsafe { allegretto_receive(bytes.as_mut_ptr(), len) };
    bytes
}

pub fn receive_text(len: usize) -> String {
    String::from_utf8_lossy(&receive(len)).into_owned()
}

pub fn pad_name(pad: u32) -> Option<String> {
    Some(receive_text(allegretto_pad_name(pad))).filter(|name| !name.is_empty())
}

/// What the player last pasted into the page, or the game last copied.
pub fn clipboard() -> String {
    receive_text(allegretto_clipboard())
}

pub fn set_clipboard(text: &str) {
    // SAFETY: the plugin reads `len` bytes, during the call.
    unsafe { allegretto_set_clipboard(text.as_ptr(), text.len()) }
}
