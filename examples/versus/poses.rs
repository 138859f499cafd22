//! Where a fighter's joints are. Places are in pixels ahead of and above the feet.

use macroquad::math::{Vec2, vec2};

use crate::attacks::Attack;
use crate::fighter::{Fighter, State};

/// The hip, the neck, the near and the far hand, and the near and the far foot.
#[derive(Clone, Copy)]
pub struct Pose(pub [Vec2; 6]);

macro_rules! poses {
    ($($name:ident = $(($x:literal, $y:literal))*;)*) => {
        $(const $name: Pose = Pose([$(vec2($x as f32, $y as f32)),*]);)*
    };
}

poses! {
    STAND = (-2, 76) (6, 130) (30, 112) (50, 128) (-32, 7) (28, 7);
    CROUCH = (-8, 40) (10, 88) (36, 70) (52, 86) (-48, 7) (34, 7);
    TUCK = (-2, 78) (10, 130) (30, 108) (44, 124) (-14, 38) (22, 44);
    DASH = (0, 66) (26, 114) (44, 94) (62, 108) (-50, 16) (30, 7);
    GUARD = (-8, 72) (-10, 126) (20, 146) (26, 128) (-38, 7) (24, 7);
    LOW_GUARD = (-12, 40) (-8, 92) (20, 110) (26, 94) (-50, 7) (32, 7);
    HURT = (-4, 74) (-30, 122) (10, 92) (18, 128) (-34, 7) (30, 12);
    FALL = (10, 56) (-42, 68) (-14, 112) (4, 96) (70, 40) (72, 76);
    DOWN = (4, 15) (-50, 17) (-4, 10) (-22, 40) (80, 8) (58, 8);
    CHEER = (0, 84) (0, 139) (-22, 188) (24, 92) (-20, 7) (20, 7);
    JAB = (6, 74) (26, 126) (40, 110) (86, 124) (-36, 7) (32, 7);
    KICK = (22, 84) (-6, 131) (-34, 100) (24, 128) (106, 108) (8, 7);
    LOW_JAB = (-2, 40) (24, 84) (38, 64) (84, 78) (-48, 7) (36, 7);
    SWEEP = (20, 28) (-10, 74) (-30, 12) (22, 82) (104, 10) (0, 7);
    FLYING_KICK = (0, 74) (-18, 126) (-44, 104) (16, 124) (72, 28) (6, 44);
    GATHER = (-10, 66) (-16, 120) (-30, 82) (-18, 94) (-42, 7) (34, 7);
    THROW = (4, 62) (28, 111) (80, 96) (82, 118) (-54, 7) (42, 7);
    UPPERCUT = (2, 84) (12, 138) (42, 190) (-14, 100) (-8, 4) (20, 46);
    RUSH = (-4, 88) (-46, 122) (-70, 92) (-10, 132) (80, 102) (6, 58);
}

impl Pose {
    fn towards(self, other: Pose, share: f32) -> Pose {
        Pose(std::array::from_fn(|i| self.0[i].lerp(other.0[i], share.clamp(0.0, 1.0))))
    }

    /// Moves the body and the hands, and leaves the feet.
    fn bobbed(mut self, by: f32) -> Pose {
        self.0[..4].iter_mut().for_each(|joint| joint.y += by);
        self
    }

    /// `time` is in ticks.
    pub fn of(fighter: &Fighter, time: f32) -> Pose {
        let age = fighter.age as f32;
        let breath = (time / 9.0).sin() * 2.0;
        match fighter.state {
            State::Standing if fighter.speed.0.abs() > 20 => walking(fighter),
            State::Standing => STAND.bobbed(breath),
            State::Crouching => CROUCH.bobbed(breath / 2.0),
            State::Jumping => TUCK.towards(STAND, fighter.speed.1.abs() as f32 / 150.0 - 1.0),
            State::Dashing if fighter.speed.0 * fighter.facing < 0 => GUARD,
            State::Dashing => DASH.towards(STAND, age / 5.0 - 2.0),
            State::Attacking { attack, .. } => attacking(attack, age),
            State::Guarding { low: true, .. } => LOW_GUARD,
            State::Guarding { .. } => GUARD,
            State::Hurt { ticks } => HURT.towards(STAND, (age / ticks as f32).powi(3)),
            State::Falling => HURT.towards(FALL, age / 10.0),
            State::Down if fighter.health > 0 && age > 28.0 => {
                DOWN.towards(CROUCH, (age - 28.0) / 9.0)
            }
            State::Down => FALL.towards(DOWN, age / 4.0),
            State::Cheering => STAND.towards(CHEER, age / 8.0).bobbed(breath / 2.0),
        }
    }
}

/// The feet follow the distance walked, so they do not slide.
fn walking(fighter: &Fighter) -> Pose {
    let stride = Vec2::from_angle((fighter.x * fighter.facing) as f32 / -270.0);
    let mut pose = STAND.bobbed(stride.y.abs() * 3.0);
    for (foot, swing) in [(4, stride), (5, -stride)] {
        pose.0[foot] += vec2(swing.x * 15.0, swing.y.max(0.0) * 9.0);
    }
    pose
}

fn attacking(attack: Attack, age: f32) -> Pose {
    let (before, strike, after) = match attack {
        Attack::Jab => (STAND, JAB, STAND),
        Attack::Kick => (GUARD, KICK, STAND),
        Attack::LowJab => (CROUCH, LOW_JAB, CROUCH),
        Attack::Sweep => (CROUCH, SWEEP, CROUCH),
        Attack::FlyingKick => (TUCK, FLYING_KICK, FLYING_KICK),
        Attack::Fireball => (GATHER, THROW, STAND),
        Attack::Uppercut => (CROUCH, UPPERCUT, CROUCH),
        Attack::Rush => (GATHER, RUSH, STAND),
    };
    let frames = attack.frames();
    let recovered = (age - (frames.startup + frames.active) as f32) / frames.recovery as f32;
    let struck = before.towards(strike, (age / frames.startup as f32).powi(3));
    struck.towards(after, recovered.max(0.0).powi(3))
}
