//! The example `shooter`: its rules in WebAssembly, fingers on a phone's screen, and storage.

use crate::harness::{Headless, Page, Site, Windowed};
use crate::support::Driver;

#[test]
#[ignore = "needs Chromium: run tests/browser/run"]
fn its_recording_ends_as_on_the_desktop() {
    let page = Headless::open(Site::example("shooter_score", ""));
    let line = page.log().wait_type("result");
    assert!(line["got"].is_string() && line["got"] == line["known"], "{line}");
}

#[test]
#[ignore = "needs Chromium: run tests/browser/run"]
fn a_volume_set_by_touch_outlives_the_page() {
    let mut page = Headless::open(Site::example("shooter", ""));
    // Half the picture's size, with bars above and below.
    page.resize(240, 520);
    for volume in [4, 5] {
        page.tab.wait("!window.old && document.querySelector('#glcanvas[tabindex]')?.width == 240");
        // Options, then Volume.
        for y in [295, 449] {
            page.touch("touchStart", &[(0, 120, 100 + y / 2)]);
            page.touch("touchEnd", &[]);
        }
        page.tab.wait(&format!("localStorage['allegretto-shooter/volume.txt'] == {volume}"));
        page.tab.eval("window.old = true");
        page.tab.call("Page.reload", serde_json::json!({}));
    }
}

pub fn play_and_sign(mut user: Windowed<impl Page>) {
    user.tab.wait_running();
    user.slowly("Enter");
}
