//! The clipboard: our own on X11, Windows and macOS, and miniquad's elsewhere.

#[cfg(any(target_os = "linux", target_os = "macos", windows))]
mod desktop;
#[cfg(windows)]
mod keeper;
#[cfg(any(target_os = "linux", target_os = "macos", windows))]
pub(super) mod worker;

use macroquad::input::{KeyCode, is_key_down, is_key_pressed};
use macroquad::miniquad::window;

#[cfg(target_os = "linux")]
pub(super) use desktop::hand_over;
#[cfg(windows)]
pub(super) use keeper::Keeper;

/// On Wayland only the window's own connection may use the clipboard.
#[cfg(any(target_os = "linux", target_os = "macos", windows))]
fn is_ours() -> bool {
    #[cfg(target_os = "linux")]
    return !super::linux::wayland::is_in_use();
    #[cfg(not(target_os = "linux"))]
    true
}

pub(super) fn get() -> Option<String> {
    #[cfg(any(target_os = "linux", target_os = "macos", windows))]
    if is_ours() {
        return desktop::get();
    }
    window::clipboard_get()
}

pub(super) fn set(text: &str) {
    #[cfg(any(target_os = "linux", target_os = "macos", windows))]
    if is_ours() {
        return desktop::set(text);
    }
    window::clipboard_set(text);
}

/// Whether macroquad's UI has written its selection, even an empty one, to the clipboard in this
/// frame. It does in each one that sees Ctrl+C or Ctrl+X.
pub(super) fn ui_is_copying() -> bool {
    (is_key_down(KeyCode::LeftControl) || is_key_down(KeyCode::RightControl))
        && [KeyCode::C, KeyCode::X].into_iter().any(|key| is_key_down(key) || is_key_pressed(key))
}
