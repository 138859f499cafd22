//! Which programs take part, for how long, and in what order.

use std::fs;
use std::thread::available_parallelism;

use crate::samples::{Pool, Samples};
use crate::subject::Subject::{self, *};

pub struct Bench {
    pub quick: bool,
    present: Vec<Subject>,
    versions: String,
}

impl Bench {
    pub fn new(quick: bool, alone: bool) -> Result<Self, &'static str> {
        let mut bench =
            Self { quick, present: vec![Allegretto, Following], versions: String::new() };
        if alone {
            return Ok(bench);
        }
        let allegro = Allegro.compile(&["allegro-5", "allegro_font-5"]).ok_or(
            "pkg-config finds no Allegro 5: install pkg-config and liballegro5-dev, or use --alone",
        )?;
        bench.present.extend([Allegro, Macroquad]);
        bench.versions = format!(", Allegro {allegro}");
        match Sdl.compile(&["sdl3"]) {
            Some(version) => {
                bench.present.push(Sdl);
                bench.versions += &format!(", SDL {version}");
            }
            None => eprintln!("SDL 3 is left out: sdl3.pc is not on PKG_CONFIG_PATH."),
        }
        Ok(bench)
    }

    /// Chooses between the size of a full run and that of a quick one.
    pub fn size<T>(&self, full: T, quick: T) -> T {
        if self.quick { quick } else { full }
    }

    /// Runs the subjects in turn, each round in another order, and pools each one's samples.
    pub fn turns(
        &self,
        subjects: &[Subject],
        rounds: usize,
        mut run: impl FnMut(Subject, &mut Samples),
    ) -> Pool {
        let mut order = subjects.to_vec();
        order.retain(|subject| self.present.contains(subject));
        let mut pool = Pool::default();
        for _ in 0..self.size(rounds, 1) {
            for &subject in &order {
                run(subject, pool.of(subject));
            }
            order.rotate_left(1);
        }
        pool
    }

    pub fn machine(&self) -> String {
        let info = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
        let model = info
            .lines()
            .find_map(|line| line.strip_prefix("model name")?.split_once(": "))
            .map_or(std::env::consts::ARCH, |(_, model)| model);
        let cores = available_parallelism().map_or(1, usize::from);
        format!("{cores} cores of {model}, Linux, Xvfb with openbox{}.", self.versions)
    }
}
