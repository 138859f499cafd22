//! What is drawn over a fight: health, the clock, the announcer and the replay's timeline.

use macroquad::prelude::*;

use crate::controls::Act;
use crate::fighter::{FULL_HEALTH, Fighter};
use crate::paint::{
    BLOOD, CENTRE, GOLD, INK, LEFT, MIDDLE, MIST, PAPER, Paint, RIGHT, TEAM, arrow, capsule, disc,
    polygon, slab,
};
use crate::replay::{BAR, Replay};
use crate::world::{HZ, Phase, WINS_NEEDED, World};

/// Which way from the middle each player's things are.
pub const SIDES: [f32; 2] = [-1.0, 1.0];

pub fn status(world: &World, names: [&str; 2], paint: &Paint) {
    for (player, side) in SIDES.into_iter().enumerate() {
        let fighter = &world.fighters[player];
        let bar = |health: i32, margin: f32, colour| {
            let width = 380.0 * health as f32 / FULL_HEALTH as f32 + 2.0 * margin;
            let x = MIDDLE + side * (56.0 - margin + width / 2.0) - width / 2.0;
            slab(Rect::new(x, 26.0 - margin, width, 22.0 + 2.0 * margin), side * 10.0, colour);
        };
        bar(FULL_HEALTH, 4.0, INK);
        bar(fighter.health_before, 0.0, BLOOD);
        bar(fighter.health, 0.0, GOLD);
        let (edge, align) = (MIDDLE + side * 430.0, [LEFT, RIGHT][player]);
        paint.text(names[player], vec2(edge, 68.0), 20.0, align, TEAM[player]);
        for round in 0..WINS_NEEDED {
            let at = vec2(MIDDLE + side * (68.0 + 22.0 * round as f32), 68.0);
            disc(at, 8.0, INK);
            disc(at, 5.0, if round < world.wins[player] { GOLD } else { MIST.with_alpha(0.25) });
        }
        if let hits @ 2.. = world.fighters[1 - player].hits_taken {
            paint.title(
                &format!("{hits} HITS"),
                vec2(edge - side * 70.0, 160.0),
                38.0,
                TEAM[player],
            );
        }
    }
    let seconds = world.ticks_left.div_ceil(HZ);
    let colour = if seconds > 10 { PAPER } else { BLOOD };
    paint.title(&seconds.to_string(), vec2(MIDDLE, 39.0), 46.0, colour);
}

pub fn announcer(world: &World, names: [&str; 2], paint: &Paint) {
    let wins = |winner: usize| match names[winner] {
        "YOU" => "YOU WIN".into(),
        name => format!("{name} WINS"),
    };
    let (text, colour): (String, _) = match world.phase {
        Phase::Intro => (format!("ROUND {}", world.round), PAPER),
        Phase::Fight if world.age < 36 => ("FIGHT!".into(), GOLD),
        Phase::Fight => return,
        Phase::Finish(_) if world.age < 70 && world.ticks_left == 0 => ("TIME".into(), PAPER),
        Phase::Finish(_) if world.age < 70 => ("K.O.".into(), BLOOD),
        Phase::Finish(None) => ("DRAW".into(), PAPER),
        Phase::Finish(Some(winner)) | Phase::Over { winner, .. } => (wins(winner), TEAM[winner]),
    };
    let pop = (1.0 - world.age as f32 / 8.0).max(0.0).powi(2);
    paint.title(&text, vec2(MIDDLE, 160.0), 76.0 + 36.0 * pop, colour);
}

pub fn timeline(replay: &Replay, paint: &Paint) {
    let (tick, ticks) = (replay.timeline.tick(), replay.timeline.ticks());
    let at = |tick: u64| vec2(BAR.x + BAR.w * tick as f32 / ticks as f32, BAR.center().y);
    capsule((at(0), BAR.h / 2.0), (at(ticks), BAR.h / 2.0), Color::from_hex(0x54446c));
    capsule((at(0), BAR.h / 2.0), (at(tick), BAR.h / 2.0), GOLD);
    for &(hit, hurt) in &replay.round.hits {
        let corners = [vec2(0.0, -7.0), vec2(-4.0, -15.0), vec2(4.0, -15.0)];
        polygon(&corners.map(|corner| at(hit) + corner), TEAM[1 - hurt]);
    }
    disc(at(tick), 10.0, INK);
    disc(at(tick), 8.0, PAPER);

    let icon = at(0) - vec2(44.0, 0.0);
    if replay.playing {
        polygon(&[vec2(-7.0, -9.0), vec2(9.0, 0.0), vec2(-7.0, 9.0)].map(|it| icon + it), PAPER);
    } else {
        [-7.0, 2.0]
            .into_iter()
            .for_each(|x| draw_rectangle(icon.x + x, icon.y - 9.0, 5.0, 18.0, PAPER));
    }
    paint.text(&format!("{tick} / {ticks}"), at(ticks) + vec2(20.0, 0.0), 16.0, LEFT, MIST);
    paint.title("REPLAY", vec2(MIDDLE, 96.0), 24.0, GOLD);
    for (fighter, side) in replay.timeline.world().fighters.iter().zip(SIDES) {
        held(fighter, vec2(MIDDLE + side * 382.0, 104.0), paint);
    }
}

/// The direction and the buttons that a player holds.
fn held(fighter: &Fighter, centre: Vec2, paint: &Paint) {
    let direction = fighter.history.direction();
    let stick = centre - vec2(34.0, 0.0);
    disc(stick, 15.0, INK);
    arrow(stick, ivec2(direction.x() * fighter.facing, direction.y()).as_vec2(), PAPER);
    for (x, button, letter) in [(0.0, Act::Punch, "P"), (34.0, Act::Kick, "K")] {
        let lit = fighter.history.held(button) || fighter.history.has(button, 8);
        disc(centre + vec2(x, 0.0), 15.0, if lit { GOLD } else { INK });
        paint.text(letter, centre + vec2(x, 0.0), 17.0, CENTRE, if lit { INK } else { MIST });
    }
}
