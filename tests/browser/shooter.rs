//! The example `shooter`: its rules in WebAssembly, a run in each browser, fingers, and storage.

use crate::harness::{Headless, Page, Site, Windowed};
use crate::support::{Driver, Picture};

const AMBER: u32 = 0xffc83c;
const LIME: u32 = 0x8cf064;
const PALE: u32 = 0xdce6ff;
const SCORES: &str = "localStorage['allegretto-shooter/scores.txt']";

#[test]
#[ignore = "needs Chromium: run tests/browser/run"]
fn its_recording_ends_as_on_the_desktop() {
    let page = Headless::open(Site::example("shooter_score", ""));
    let line = page.log().wait_type("result");
    assert!(line["got"].is_string() && line["got"] == line["known"], "{line}");
    // It opens no window, and the page says so.
    page.log().take_through("the page's complaint", |line| line["type"] == "error");
}

#[test]
#[ignore = "needs Chromium: run tests/browser/run"]
fn a_volume_is_set_by_touch_and_stored() {
    let mut page = Headless::open(Site::example("shooter", "audio"));
    // Half the picture's size, with bars above and below.
    page.resize(240, 520);
    for (volume, x) in [(2, 265), (4, 373)] {
        page.tab.wait("!window.old && canvas.width == 240");
        page.tab.wait_running();
        // Options, then a level of the volume's bar.
        for (x, y) in [(240, 295), (x, 391)] {
            page.touch("touchStart", &[(0, x / 2, 100 + y / 2)]);
            page.touch("touchEnd", &[]);
        }
        page.tab.wait(&format!("localStorage['allegretto-shooter/volume.txt'] == {volume}"));
        page.tab.eval("window.old = true");
        page.tab.call("Page.reload", serde_json::json!({}));
    }
}

fn is(pixel: [u8; 3], colour: u32) -> bool {
    pixel
        .into_iter()
        .zip(&colour.to_be_bytes()[1..])
        .all(|(got, &wanted)| got.abs_diff(wanted) <= 2)
}

/// Plays until there is a score, and gives up, which leads to the screen that asks for a name.
fn earn_a_score(user: &mut Windowed<impl Page>) {
    user.tab.wait_running();
    user.resize(480, 640);
    user.move_to(5, 630);
    user.wait_picture("the menu", |picture| {
        (picture.height == 640 && is(picture.at(240, 223), AMBER)).then_some(())
    });
    user.slowly("Enter +Left");
    user.wait_picture("the ship at the left", |picture| {
        (0..200).find(|&x| is(picture.at(x, 566), PALE))
    });
    user.keys("-Left");
    let score = |picture: &Picture| -> Vec<bool> {
        (0..120).flat_map(|x| (12..36).map(move |y| is(picture.at(x, y), PALE))).collect()
    };
    let zero = user.wait_picture("the score", |picture| Some(score(picture)));
    // Where the enemies come is down to chance, but a bomb reaches them all.
    user.wait_picture("an enemy", |picture| {
        picture.find_where(|pixel| is(pixel, LIME)).filter(|all| all.height > 60)
    });
    user.slowly("+Space X");
    user.wait_picture("a score", |picture| (score(picture) != zero).then_some(()));
    user.slowly("-Space Escape Up Enter");
    // The game asks for text only here.
    user.tab.wait("document.activeElement.type == 'text'");
}

pub fn play_and_sign(mut user: Windowed<impl Page>) {
    earn_a_score(&mut user);
    user.slowly("+LeftShift A -LeftShift D A Enter");
    user.tab.wait(&format!("{SCORES}?.endsWith('0 Ada\\n')"));
}

#[test]
#[ignore = "needs Chromium: run tests/browser/run"]
fn going_back_from_the_name_screen_keeps_the_score_and_another_tabs() {
    let mut user = Windowed::open(Site::example("shooter", "audio"), &[]);
    earn_a_score(&mut user);
    let address = user.tab.eval("new URL('blank.html', location).href");
    let other = user.tab.open_another(address.as_str().unwrap());
    other.wait(&format!("location == {address}"));
    other.eval(&format!("{SCORES} = '999999 Bob\\n' + ({SCORES} ?? '')"));
    user.tab.wait(&format!("{SCORES}?.includes('Bob')"));
    user.tab.eval("void setTimeout(() => history.back())");
    other.wait(&format!("/^999999 Bob\\n\\d+0 .*\\n$/.test({SCORES})"));
}
