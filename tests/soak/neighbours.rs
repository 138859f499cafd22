//! Disturbances that come from the desktop's other programs.

use crate::player::Player;
use crate::support::{Driver, Program, key_code, wait_for, wait_until};
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ConnectionExt, GrabMode, ModMask};

/// The key must stay down, and the focus stay, while `disturb` runs.
pub fn holding_a_key(player: &mut Player, disturb: fn(&mut Player)) {
    player.session.key("W", true);
    player.expect_down("W");
    disturb(player);
    player.session.key("W", false);
    player.expect("-W");
}

pub fn go_full_screen_and_back(player: &mut Player) {
    let before = player.session.area();
    for (state, size) in [("on", (1600, 1200)), ("off", (before.width, before.height))] {
        player.tell(&format!("fullscreen {state}"));
        wait_until("the new size", || player.session.area().width == size.0);
        player.expect(format_args!("{}x{}", size.0, size.1));
    }
}

/// Taps a key that another program has grabbed, as a desktop does the volume keys.
pub fn tap_a_hotkey(player: &mut Player) {
    let (desktop, screen) = x11rb::connect(Some(player.session.desktop.display())).unwrap();
    let (root, key, mode) =
        (desktop.setup().roots[screen].root, key_code("F9") as u8, GrabMode::ASYNC);
    desktop.grab_key(false, root, ModMask::ANY, key, mode, mode).unwrap().check().unwrap();
    player.session.tap("F9");
    desktop.wait_for_event().unwrap();
}

/// Text goes from the game to another program, and back.
pub fn copy_and_paste(player: &mut Player, round: usize) {
    let text = format!("é{round}").repeat(round * 100);
    player.tell(&format!("copy {text}"));
    player.wait("copied");
    let desktop = &player.session.desktop;
    wait_until("the copy", || desktop.run("sh", &["-c", "xclip -o -selection c || true"]) == text);
    let mut xclip = desktop.command("sh");
    xclip.args(["-c", &format!("exec xclip -quiet -selection c <<END\n{round}\nEND")]);
    let _owner = Program::start(&mut xclip).quiet();
    // Until xclip has taken over the text is the game's own, and a busy xclip may answer too late.
    let pasted = wait_for("the paste", || {
        player.tell("paste now");
        Some(player.wait("pasted")["text"].take()).filter(|it| !it.is_null() && *it != text)
    });
    assert_eq!(pasted, format!("{round}\n"));
}
