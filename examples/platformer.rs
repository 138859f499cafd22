//! Run and jump to the flag, against the ghost of your best run.
//!
//! It shows actions, a buffered jump whose height follows the key, a rebinding screen and a replay.
//! The controls and the ghost are kept with the user's settings. To keep the controls in a file of
//! your choice: `cargo run --example platformer -- controls.toml`.

use std::path::PathBuf;

use allegretto::actions::Bindings;
use allegretto::prelude::*;
use allegretto::replay::{Ghost, Recorder, Recording};
use allegretto::{Buttons, Storage};
use macroquad::prelude::*;

allegretto::actions! {
    enum Act {
        Left = [Key::A, Key::Left, LeftStick::Left, PadButton::DPadLeft],
        Right = [Key::D, Key::Right, LeftStick::Right, PadButton::DPadRight],
        Jump = [Key::Space, Key::W, Key::Up, PadButton::South],
        Retry = [Key::R, PadButton::North],
    }
}

allegretto::actions! {
    /// Apart from `Act`, so that no rebinding can lock the player out.
    enum Menu {
        Controls = [Key::Tab, PadButton::Start],
        Leave = [Key::Escape],
        Up = [Key::Up, PadButton::DPadUp, LeftStick::Up],
        Down = [Key::Down, PadButton::DPadDown, LeftStick::Down],
        Choose = [Key::Enter, PadButton::South],
    }
}

const HZ: u32 = 60;
/// In pixels and ticks.
const SPEED: f32 = 4.0;
const JUMP_SPEED: f32 = 11.0;
const GRAVITY: f32 = 0.5;
/// How long a jump may come before the landing, or after the ledge.
const GRACE: u32 = 6;

const START: Rect = Rect::new(40.0, 416.0, 24.0, 24.0);
const FLAG: Rect = Rect::new(590.0, 200.0, 20.0, 40.0);
const GROUND: [Rect; 5] = [
    Rect::new(0.0, 440.0, 240.0, 40.0),
    Rect::new(320.0, 440.0, 320.0, 40.0),
    Rect::new(500.0, 370.0, 140.0, 70.0),
    Rect::new(340.0, 300.0, 100.0, 16.0),
    Rect::new(500.0, 240.0, 140.0, 16.0),
];
const GHOST: Color = Color::new(0.4, 0.4, 0.5, 1.0);

const CONTROLS_FILE: &str = "controls.toml";
/// A recording holds its bindings, so the ghost runs alike whatever the controls are now.
const BEST_FILE: &str = "best.rec";

fn main() -> Result<(), allegretto::Error> {
    let file = std::env::args_os().nth(1).map(PathBuf::from);
    let storage = Some(Storage::new("allegretto-platformer"));
    allegretto::run(Window::new("platformer", 640, 480), async |events| {
        play(events, &mut Game { storage, file, ..Game::default() }).await
    })
}

/// What lasts from one run to the next.
#[derive(Default)]
pub struct Game {
    /// Where the controls and the best run are kept, if anywhere.
    pub storage: Option<Storage>,
    /// Another place for the controls.
    pub file: Option<PathBuf>,
    /// Where the player is.
    pub player: Rect,
    /// Where the ghost is.
    pub ghost: Option<Rect>,
    /// The latest news.
    pub message: String,
    bindings: Bindings<Act>,
    /// The fastest run to the flag.
    best: Option<Recording>,
    /// It is the ghost until there is a best run.
    last: Option<Recording>,
}

impl Game {
    fn load_bindings(&mut self) -> GameResult {
        if let Some(file) = &self.file {
            self.bindings = Bindings::load_or_default(file)?;
        } else if let Some(storage) = &self.storage
            && let Some(text) = storage.read(CONTROLS_FILE)?
        {
            self.bindings =
                Bindings::from_toml(&text).map_err(|error| format!("{CONTROLS_FILE}: {error}"))?;
        }
        Ok(())
    }

    fn save_bindings(&self) -> GameResult {
        match (&self.file, &self.storage) {
            (Some(file), _) => self.bindings.save(file)?,
            (_, Some(storage)) => storage.write(CONTROLS_FILE, &self.bindings.to_toml())?,
            _ => {}
        }
        Ok(())
    }

    fn is_best(&self, run: &Recording) -> bool {
        self.best.as_ref().is_none_or(|best| run.ticks() < best.ticks())
    }

    fn load_best(&mut self) -> GameResult {
        if let Some(storage) = &self.storage
            && let Some(bytes) = storage.read_bytes(BEST_FILE)?
        {
            // What is left of a damaged one would be too short to beat.
            let saved = Recording::from_bytes(&bytes).ok().filter(Recording::is_complete);
            let saved =
                saved.ok_or(format!("{BEST_FILE} is damaged, and the next run replaces it."))?;
            if self.is_best(&saved) {
                self.best = Some(saved);
            }
        }
        Ok(())
    }

    /// Takes a run that reached the flag, and gives the news.
    fn finish(&mut self, run: Recording) -> String {
        let news = format!("You reached the flag in {:.2} s.", seconds(run.ticks()));
        // Another copy of the game may have saved a better one.
        let _ = self.load_best();
        if !self.is_best(&run) {
            return format!("{news} Your ghost did as well or better.");
        }
        let best = self.best.insert(run);
        match self.storage.as_ref().map(|storage| storage.write_bytes(BEST_FILE, best.as_bytes())) {
            Some(Err(error)) => format!("{news} But: {error}"),
            _ => format!("{news} That is your best. Beat your ghost!"),
        }
    }
}

fn seconds(ticks: u64) -> f64 {
    ticks as f64 / f64::from(HZ)
}

enum Scene {
    Run,
    Controls,
    Quit,
}

/// The whole game.
pub async fn play(mut events: Events, game: &mut Game) -> GameResult {
    if let Err(error) = game.load_bindings() {
        if game.file.is_some() {
            return Err(error);
        }
        // The game goes on, and a file with a typo in it is not overwritten.
        (game.message, game.storage) = (format!("Not saving: {error}"), None);
    }
    if let Err(error) = game.load_best() {
        game.message = error.to_string();
    }
    events.clock().follow_display(true);
    let (rate, menu) = (Rate::hz(HZ)?, Actions::new(&mut events));
    let mut scene = Scene::Run;
    loop {
        scene = match scene {
            Scene::Run => run(&mut events, rate, &menu, game).await,
            Scene::Controls => controls(&mut events, &menu, game).await,
            Scene::Quit => return Ok(()),
        };
    }
}

/// The player or the ghost: the same code, on two queues.
struct Runner {
    actions: Actions<Act>,
    buffer: Buffer<Act>,
    body: Rect,
    fall: f32,
    /// Ticks since it stood on something.
    airborne: u32,
}

impl Runner {
    fn new(events: &mut Events, bindings: Bindings<Act>) -> Runner {
        let actions = Actions::with_bindings(events, bindings);
        Runner { buffer: Buffer::new(&actions), actions, body: START, fall: 0.0, airborne: 0 }
    }

    fn handle(&mut self, event: Event, events: &Events) {
        match event {
            Event::Tick(_) => self.step(),
            Event::TouchBegin(_)
            | Event::TouchMove(_)
            | Event::TouchEnd(_)
            | Event::TouchCancel(_) => {
                let fingers = events.fingers();
                let zones = [
                    (Act::Left, 0.0..160.0),
                    (Act::Right, 160.0..320.0),
                    (Act::Jump, 320.0..640.0),
                ];
                for (action, zone) in zones {
                    let mut places =
                        fingers.all(Buttons::held).filter_map(|slot| fingers.position(slot));
                    self.actions.hold(action, places.any(|(x, _)| zone.contains(&x)));
                }
            }
            _ => {}
        }
    }

    fn step(&mut self) {
        if self.airborne < GRACE && self.buffer.take(Act::Jump, GRACE) {
            (self.fall, self.airborne) = (-JUMP_SPEED, GRACE);
        }
        // Letting go on the way up cuts the jump short.
        let cut = self.fall < 0.0 && !self.actions.down(Act::Jump);
        self.fall += if cut { 4.0 * GRAVITY } else { GRAVITY };
        self.fall = self.fall.min(JUMP_SPEED);
        self.airborne += 1;

        let pace = SPEED * self.actions.axis(Act::Left, Act::Right);
        self.body.x = (self.body.x + pace).clamp(0.0, 640.0 - self.body.w);
        if let Some(wall) = self.hit() {
            self.body.x = if pace > 0.0 { wall.x - self.body.w } else { wall.right() };
        }
        self.body.y += self.fall;
        if let Some(block) = self.hit() {
            if self.fall > 0.0 {
                (self.body.y, self.airborne) = (block.y - self.body.h, 0);
            } else {
                self.body.y = block.bottom();
            }
            self.fall = 0.0;
        }
    }

    fn hit(&self) -> Option<Rect> {
        let solid =
            |block: &Rect| block.intersect(self.body).is_some_and(|both| both.w * both.h > 0.0);
        GROUND.into_iter().find(solid)
    }
}

/// One try at the flag.
async fn run(events: &mut Events, rate: Rate, menu: &Actions<Menu>, game: &mut Game) -> Scene {
    let mut player = Runner::new(events, game.bindings.clone());
    let recorder = Recorder::in_memory(events, 0);
    let mut ghost = game.best.as_ref().or(game.last.as_ref()).map(|recording| {
        let mut past = Ghost::new(recording);
        (Runner::new(past.events(), Bindings::default()), past)
    });
    (game.player, game.ghost) = (START, ghost.as_ref().map(|_| START));
    let mut ticks = 0;
    events.clock().start(rate);
    game.message = loop {
        let event = events.next().await;
        player.handle(event, events);
        match event {
            Event::Tick(_) => {
                if let Some((runner, past)) = &mut ghost {
                    past.tick(|event, events| runner.handle(event, events));
                    game.ghost = Some(runner.body);
                }
                (game.player, ticks) = (player.body, ticks + 1);
                if player.body.overlaps(&FLAG) {
                    events.clock().stop();
                    game.message = game.finish(recorder.finish());
                    return Scene::Run;
                } else if player.body.y > 480.0 {
                    break "You fell.".into();
                }
            }
            Event::Redraw(_) => draw_run(game, ticks, |act| player.actions.label(act, events)),
            Event::Close => return Scene::Quit,
            _ if menu.pressed_by(Menu::Leave, &event) => return Scene::Quit,
            _ if menu.pressed_by(Menu::Controls, &event) => return Scene::Controls,
            _ if player.actions.pressed_by(Act::Retry, &event) => break String::new(),
            _ => {}
        }
    };
    events.clock().stop();
    game.last = Some(recorder.finish());
    Scene::Run
}

/// The rebinding screen. It needs no clock.
async fn controls(events: &mut Events, menu: &Actions<Menu>, game: &mut Game) -> Scene {
    events.clock().stop();
    game.message.clear();
    let mut actions = Actions::with_bindings(events, game.bindings.clone());
    // A row for each action, and one for the defaults.
    let (mut row, rows) = (0, Act::ALL.len() + 1);
    loop {
        let event = events.next().await;
        let back = menu.pressed_by(Menu::Leave, &event) || menu.pressed_by(Menu::Controls, &event);
        match (event, actions.captured()) {
            (Event::Redraw(_), _) => draw_controls(&actions, row, &game.message, events),
            (Event::Close, _) => return Scene::Quit,
            (_, Some(_)) if back => {}
            (_, Some(captured)) => {
                let label = captured.binding.label(events);
                game.message = format!("{} is now {label}.", captured.action);
                for other in captured.conflicts {
                    game.message += &format!(" It was taken from {other}.");
                }
                actions.rebind(captured.action, captured.binding);
            }
            _ if actions.listening().is_some() => {}
            _ if back => return Scene::Run,
            _ if menu.repeated_by(Menu::Up, &event) => row = (row + rows - 1) % rows,
            _ if menu.repeated_by(Menu::Down, &event) => row = (row + 1) % rows,
            _ if menu.pressed_by(Menu::Choose, &event) => {
                game.message.clear();
                match Act::ALL.get(row) {
                    Some(&action) => actions.listen(action),
                    None => actions.set_bindings(Bindings::default()),
                }
            }
            _ => {}
        }
        if game.bindings != *actions.bindings() {
            game.bindings = actions.bindings().clone();
            if let Err(error) = game.save_bindings() {
                game.message = error.to_string();
            }
        }
    }
}

fn draw_run(game: &Game, ticks: u64, label: impl Fn(Act) -> String) {
    let fill = |rect: Rect, colour| draw_rectangle(rect.x, rect.y, rect.w, rect.h, colour);
    GROUND.into_iter().for_each(|block| fill(block, DARKGREEN));
    fill(Rect { w: 3.0, ..FLAG }, LIGHTGRAY);
    fill(Rect { h: 16.0, ..FLAG }, RED);
    game.ghost.into_iter().for_each(|ghost| fill(ghost, GHOST));
    fill(game.player, SKYBLUE);
    let [left, right, jump, retry] = [Act::Left, Act::Right, Act::Jump, Act::Retry].map(label);
    let help = [
        format!("{left}, {right}: run   {jump}: jump (hold for higher)   {retry}: retry"),
        "Tab: change the controls   Escape: quit".into(),
        "Touch: the left half runs, the right half jumps".into(),
    ];
    for (line, text) in help.iter().enumerate() {
        draw_text(text, 16.0, 24.0 + 20.0 * line as f32, 16.0, GRAY);
    }
    draw_text(format!("{:.2}", seconds(ticks)), 16.0, 104.0, 32.0, WHITE);
    if let Some(best) = &game.best {
        draw_text(format!("best {:.2}", seconds(best.ticks())), 140.0, 104.0, 32.0, GRAY);
    }
    draw_text(&game.message, 16.0, 128.0, 16.0, WHITE);
}

fn draw_controls(actions: &Actions<Act>, row: usize, message: &str, events: &Events) {
    let top = |row: usize| 90.0 + 56.0 * row as f32;
    draw_text("Controls", 32.0, 56.0, 32.0, WHITE);
    draw_rectangle_lines(20.0, top(row), 600.0, 52.0, 4.0, GOLD);
    for (row, &action) in Act::ALL.iter().enumerate() {
        let labels: Vec<_> =
            actions.bindings().get(action).iter().map(|one| one.label(events)).collect();
        let (text, colour) = match actions.listening() == Some(action) {
            true => ("Press a key or button. Escape cancels.".into(), ORANGE),
            false => (labels.join(", "), LIGHTGRAY),
        };
        draw_text(action.name(), 32.0, top(row) + 34.0, 32.0, WHITE);
        draw_text(text, 150.0, top(row) + 30.0, 16.0, colour);
    }
    draw_text("Back to the defaults", 32.0, top(Act::ALL.len()) + 34.0, 32.0, WHITE);
    draw_text(message, 32.0, 410.0, 16.0, WHITE);
    draw_text("Up, Down: choose   Enter: change   Escape or Tab: play", 32.0, 456.0, 16.0, GRAY);
}
