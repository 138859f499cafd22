//! The colours, the sprites and the pixel font, all drawn from text.
//!
//! Names are in DejaVu Sans, which is free under the Bitstream Vera licence. A game that ships the
//! font must ship that licence's text, which is in the crate `dejavu`.

use std::cell::OnceCell;

use macroquad::prelude::*;

use crate::controls::VIEW;
use crate::enemies::Kind;

pub const NIGHT: Color = Color::from_hex(0x0a0a1e);
pub const PALE: Color = Color::from_hex(0xdce6ff);
pub const SLATE: Color = Color::from_hex(0x8490c0);
pub const CYAN: Color = Color::from_hex(0x46dcff);
pub const LIME: Color = Color::from_hex(0x8cf064);
pub const AMBER: Color = Color::from_hex(0xffc83c);
pub const ROSE: Color = Color::from_hex(0xff4678);
const EMBER: Color = Color::from_hex(0xff8232);
const LILAC: Color = Color::from_hex(0xb478ff);

// The left half of each sprite, row by row: `#` is its colour, `+` a shade of it, `o` pale and
// `*` amber.
const SHIP: &str = "......o ......o .....oo .....o# .#...o# .o..+o# .o..ooo .o.+ooo .o+oo+o \
    #oooo+o #oo#o+o #o+.++o #+...+*";
const DART: &str = "#...+ ##.+# +#+## .#### .+#oo ..#o* ..+## ...## ...+# ....#";
const WEAVER: &str = ".#.... ..#.++ ..+### .+#### +##oo# ###o+# #+#### #.+#+# #..#.. .#..#.";
const GUNNER: &str = "....++## .+.+#### +#+##+++ ####+ooo #o##+o** #o##+o** ####+ooo +#+##+++ \
    +#++#### .#..+### .o...++# .o.....o";
const BOSS: &str = "..+.......++### .+#+....++##### .###...+####+++ +#o#+.+###++ooo ##o##+###++oo** \
    ##o######+oo*** ##o##+#+#+oo*** #####+#+#++oo** +###++#+###+ooo +###+.+####++++ \
    .+#+...+####### .+#+..+#++##+#+ ..#...+#..+#+#+ ..o....o...+### ..o....o....+#o .............+o";
const BOMB: &str = "...* ...+ .+## +#o# #o## #### +### .+##";

const LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-+:.,/!_";
const FONT: &str = "\
.###. ####. .###. ####. ##### ##### .#### #...# ##### ....# #...# #.... #...# #...# .###.
#...# #...# #...# #...# #.... #.... #.... #...# ..#.. ....# #..#. #.... ##.## ##..# #...#
#...# #...# #.... #...# #.... #.... #.... #...# ..#.. ....# #.#.. #.... #.#.# #.#.# #...#
##### ####. #.... #...# ####. ####. #..## ##### ..#.. ....# ##... #.... #.#.# #..## #...#
#...# #...# #.... #...# #.... #.... #...# #...# ..#.. #...# #.#.. #.... #...# #...# #...#
#...# #...# #...# #...# #.... #.... #...# #...# ..#.. #...# #..#. #.... #...# #...# #...#
#...# ####. .###. ####. ##### #.... .#### #...# ##### .###. #...# ##### #...# #...# .###.

####. .###. ####. .#### ##### #...# #...# #...# #...# #...# ##### .###. ..#.. ####. ####.
#...# #...# #...# #.... ..#.. #...# #...# #...# #...# #...# ....# #...# .##.. ....# ....#
#...# #...# #...# #.... ..#.. #...# #...# #...# .#.#. .#.#. ...#. #..## ..#.. ....# ....#
####. #...# ####. .###. ..#.. #...# #...# #.#.# ..#.. ..#.. ..#.. #.#.# ..#.. .###. .###.
#.... #.#.# #..#. ....# ..#.. #...# .#.#. #.#.# .#.#. ..#.. .#... ##..# ..#.. #.... ....#
#.... #..#. #...# ....# ..#.. #...# .#.#. ##.## #...# ..#.. #.... #...# ..#.. #.... ....#
#.... .##.# #...# ####. ..#.. .###. ..#.. #...# #...# ..#.. ##### .###. .###. ##### ####.

#...# ##### .###. ##### .###. .###. ..... ..... ..... ..... ..... ....# ..#.. .....
#...# #.... #.... ....# #...# #...# ..... ..#.. ..#.. ..... ..... ....# ..#.. .....
#...# #.... #.... ....# #...# #...# ..... ..#.. ..... ..... ..... ...#. ..#.. .....
##### ####. ####. ...#. .###. .#### .###. ##### ..... ..... ..... ..#.. ..#.. .....
....# ....# #...# ..#.. #...# ....# ..... ..#.. ..... ..... ..... .#... ..#.. .....
....# ....# #...# ..#.. #...# ....# ..... ..#.. ..#.. ..... ..#.. #.... ..... .....
....# ####. .###. ..#.. .###. .###. ..... ..... ..... ..#.. .#... #.... ..#.. #####";

pub fn colour_of(kind: Kind) -> Color {
    [EMBER, LIME, LILAC, ROSE][kind as usize]
}

#[derive(Clone, Copy)]
pub enum Align {
    Left,
    Centre,
    Right,
}

pub struct Art {
    pub ship: Texture2D,
    pub bomb: Texture2D,
    /// By [`Kind`].
    pub enemies: [Texture2D; 4],
    font: Texture2D,
    /// It takes a moment to read, so that waits until a name is shown.
    any_letter: OnceCell<Option<Font>>,
    glow: Texture2D,
}

fn texture(width: usize, height: usize, pixel: impl Fn(usize, usize) -> Color) -> Texture2D {
    let pixels = (0..width * height).flat_map(|i| <[u8; 4]>::from(pixel(i % width, i / width)));
    Texture2D::from_rgba8(width as u16, height as u16, &pixels.collect::<Vec<_>>())
}

fn pixel_art(rows: &[String], colour: Color) -> Texture2D {
    let texture = texture(rows[0].len(), rows.len(), |x, y| match rows[y].as_bytes().get(x) {
        Some(b'#') => colour,
        Some(b'+') => Color::new(colour.r * 0.5, colour.g * 0.45, colour.b * 0.6, 1.0),
        Some(b'o') => PALE,
        Some(b'*') => AMBER,
        _ => BLANK,
    });
    texture.set_filter(FilterMode::Nearest);
    texture
}

fn mirrored(half: &str, colour: Color) -> Texture2D {
    let whole = |row: &str| row.chars().chain(row.chars().rev().skip(1)).collect();
    pixel_art(&half.split_whitespace().map(whole).collect::<Vec<_>>(), colour)
}

fn stamp(texture: &Texture2D, centre: Vec2, size: Vec2, colour: Color, source: Option<Rect>) {
    let corner = centre - size / 2.0;
    let params = DrawTextureParams { dest_size: Some(size), source, ..Default::default() };
    draw_texture_ex(texture, corner.x, corner.y, colour, params);
}

pub fn sprite(texture: &Texture2D, centre: Vec2, scale: f32, tint: Color) {
    stamp(texture, centre, texture.size() * scale, tint, None);
}

impl Art {
    pub fn new() -> Art {
        let enemy = |(half, kind)| mirrored(half, colour_of(kind));
        let halves = [
            (DART, Kind::Dart),
            (WEAVER, Kind::Weaver),
            (GUNNER, Kind::Gunner),
            (BOSS, Kind::Boss),
        ];
        Art {
            ship: mirrored(SHIP, CYAN),
            bomb: mirrored(BOMB, CYAN),
            enemies: halves.map(enemy),
            font: pixel_art(&FONT.lines().map(String::from).collect::<Vec<_>>(), WHITE),
            any_letter: OnceCell::new(),
            glow: texture(64, 64, |x, y| {
                let distance = (vec2(x as f32, y as f32) - 31.5).length() / 31.5;
                WHITE.with_alpha((1.0 - distance).max(0.0).powi(2))
            }),
        }
    }

    pub fn glow(&self, centre: Vec2, radius: f32, colour: Color) {
        stamp(&self.glow, centre, Vec2::splat(2.0 * radius), colour, None);
    }

    /// Capitals that are 6 by 7 times `scale` each, with their middle at the height of `at`.
    pub fn text(&self, text: &str, at: Vec2, scale: f32, align: Align, colour: Color) {
        let width = (6.0 * text.chars().count() as f32 - 1.0) * scale;
        let left = at.x - (width * align as u8 as f32 / 2.0).round();
        for (place, letter) in text.chars().enumerate().filter(|&(_, letter)| letter != ' ') {
            let centre = vec2(left + (6.0 * place as f32 + 2.5) * scale, at.y + scale % 2.0 / 2.0);
            if let Some(i) = LETTERS.find(letter.to_ascii_uppercase()) {
                let cell = Rect::new((i % 15 * 6) as f32, (i / 15 * 8) as f32, 5.0, 7.0);
                stamp(&self.font, centre, cell.size() * scale, colour, Some(cell));
            } else {
                let letter = letter.to_uppercase().to_string();
                let size = 9.0 * scale;
                let left = centre.x - self.name_width(&letter, size) / 2.0;
                self.name(&letter, vec2(left, centre.y), size, colour);
            }
        }
    }

    /// Any Latin, Greek or Cyrillic text, from `at` on, with its middle at that height.
    pub fn name(&self, text: &str, at: Vec2, size: f32, color: Color) {
        draw_text_ex(text, at.x, at.y + 0.37 * size, TextParams { color, ..self.style(size) });
    }

    pub fn name_width(&self, text: &str, size: f32) -> f32 {
        let TextParams { font, font_size, font_scale, .. } = self.style(size);
        measure_text(text, font, font_size, font_scale).width
    }

    /// Letters are made at about the size that they have in the window, so that they are sharp.
    fn style(&self, size: f32) -> TextParams<'_> {
        let font =
            self.any_letter.get_or_init(|| load_ttf_font_from_bytes(dejavu::sans::bold()).ok());
        let zoom = VIEW.scale(allegretto::Size { width: screen_width(), height: screen_height() });
        let pixels = (size * zoom.ceil().min(3.0)).ceil();
        let (font_size, font_scale) = (pixels as u16, size / pixels);
        TextParams { font: font.as_ref(), font_size, font_scale, ..Default::default() }
    }
}
