//! The clipboard, beside another program and beside macroquad's UI.

use crate::Wine;
use crate::support::Driver;
use serde_json::Value;

fn paste(user: &mut Wine) -> Value {
    user.order(&["paste"]).of("paste")[0]["text"].clone()
}

#[test]
#[ignore = "needs Wine: run tests/wine/run"]
fn text_stays_on_the_clipboard_through_ctrl_c() {
    let mut user = Wine::probe(&[]);
    let large = "żółw 😀".repeat(50_000);
    user.order(&[&format!("copy {large}")]);
    assert!(paste(&mut user) == large);

    user.run("windows_drag", &["copy", "another program's"]);
    assert_eq!(paste(&mut user), "another program's");

    // macroquad's UI writes its empty selection in each frame that sees the chord.
    for (key, copy, text) in [("C", "state", "another program's"), ("X", "copy ours", "ours")] {
        user.keys(&format!("+LeftControl +{key}"));
        user.log().wait("the chord", |line| line["key"] == key);
        user.draw_frames(3);
        user.ask(copy);
        user.draw_frames(3);
        user.keys(&format!("-{key} -LeftControl"));
        user.settle();
        user.draw_frames(3);
        assert_eq!(paste(&mut user), text);
    }
}
