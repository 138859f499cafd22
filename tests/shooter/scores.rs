//! No score is lost, and none is kept twice.

use std::fs;

use allegretto::Preedit;
use allegretto::prelude::*;

use crate::{Player, Screen, at_the_title, saved_scores};

const AWAY_AND_BACK: [Input; 2] = [Input::Visible(false), Input::Visible(true)];

fn give_up_with(player: &mut Player, score: u32) -> &mut Player {
    player.tap(Key::Enter).tap(Key::Escape).tap(Key::Up);
    player.world().score = score;
    player.tap(Key::Enter);
    assert_eq!(player.screen(), Screen::Name);
    player
}

#[test]
fn two_copies_keep_each_others_scores_and_show_them() {
    let (folder, mut first) = at_the_title();
    let mut second = Player::new(&folder);
    give_up_with(&mut first, 100).type_text("Ελένη\n");
    give_up_with(&mut second, 200).type_text("Жора\n");
    assert_eq!(saved_scores(&folder), "200 Жора\n100 Ελένη\n");
    first.inputs([Input::Focus(false), Input::Focus(true)]);
    assert_eq!(first.game().profile.scores.len(), 2);
}

#[test]
fn a_score_that_waits_for_its_name_is_kept_whenever_the_page_hides_and_only_once() {
    let (folder, mut player) = at_the_title();
    give_up_with(&mut player, 300).inputs(AWAY_AND_BACK);
    assert_eq!(saved_scores(&folder), "300 PILOT\n");
    player.type_text("Al").inputs(AWAY_AND_BACK).inputs(AWAY_AND_BACK);
    assert_eq!(saved_scores(&folder), "300 Al\n");
    player.type_text("f\n").inputs(AWAY_AND_BACK);
    assert_eq!(saved_scores(&folder), "300 Alf\n");

    give_up_with(&mut player, 300).input(Input::Visible(false));
    player.script.finish();
    assert_eq!(saved_scores(&folder), "300 Alf\n300 Alf\n", "the same again is a new run");
}

#[test]
fn a_run_that_was_hidden_in_last_place_is_still_signed() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("scores.txt"), "9 A\n8 B\n7 C\n6 D\n1 E\n").unwrap();
    let mut player = Player::new(&folder);
    player.tap(Key::Enter);
    player.world().score = 5;
    player.inputs(AWAY_AND_BACK);
    assert!(saved_scores(&folder).ends_with("6 D\n5 PILOT\n"));
    player.tap(Key::Up).tap(Key::Enter).type_text("Bo\n");
    assert!(saved_scores(&folder).ends_with("6 D\n5 Bo\n"));
}

#[test]
fn a_damaged_table_is_left_alone_and_a_damaged_option_costs_no_score() {
    let (folder, mut player) = at_the_title();
    fs::write(folder.path().join("scores.txt"), "lots Al\n").unwrap();
    give_up_with(&mut player, 10).tap(Key::Enter);
    assert_eq!(saved_scores(&folder), "lots Al\n");
    assert!(player.game().profile.trouble.as_ref().unwrap().contains("\"lots\" is no score"));
    assert_eq!(player.game().profile.scores.len(), 1);

    fs::write(folder.path().join("scores.txt"), "").unwrap();
    fs::write(folder.path().join("volume.txt"), "loud").unwrap();
    give_up_with(&mut Player::new(&folder), 10).tap(Key::Enter);
    assert_eq!(saved_scores(&folder), "10 PILOT\n");
}

#[test]
fn an_input_method_gets_the_keys_only_for_the_name() {
    let (folder, mut player) = at_the_title();
    assert_eq!(player.window.borrow().text_input, None);
    give_up_with(&mut player, 10).input(Preedit::new("ni hao", 6));
    assert!(player.window.borrow().text_input.is_some());
    player.input(Preedit::default()).type_text("你好\n");
    assert_eq!(player.window.borrow().text_input, None);
    assert_eq!(saved_scores(&folder), "10 你好\n");
}
