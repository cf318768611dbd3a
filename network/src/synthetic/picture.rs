//! Pictures: a sun over two hills, in colours that the address chooses.

use std::sync::OnceLock;

use tiny_skia::{Color, FillRule, Paint, PathBuilder, Pixmap, Transform};

use crate::message::Response;
use crate::words;

const SIZE: (u32, u32) = (160, 120);
const LOOKS: usize = 24;
/// The sky and the hills.
const PALETTES: [(u32, u32); 6] = [
    (0x9cc9f0, 0x3f8f5f),
    (0xf6c89f, 0xa8553a),
    (0xc7b8ea, 0x51458f),
    (0xa8e0dc, 0x2b7a8c),
    (0xf3b7c4, 0x93405f),
    (0xf0e3a1, 0x7f8f35),
];

fn colour(rgb: u32, alpha: u8) -> Color {
    let [_, red, green, blue] = rgb.to_be_bytes();
    Color::from_rgba8(red, green, blue, alpha)
}

fn paint(look: usize) -> Option<Vec<u8>> {
    let ((sky, hills), shift) = (PALETTES[look % PALETTES.len()], (look / PALETTES.len()) as f32 * 28.0);
    let mut picture = Pixmap::new(SIZE.0, SIZE.1)?;
    picture.fill(colour(sky, 255));
    let discs = [
        (40.0 + shift, 34.0, 14.0, colour(0xffffff, 230)),
        (130.0, 170.0, 100.0, colour(hills, 150)),
        (shift, 190.0, 110.0, colour(hills, 255)),
    ];
    for (x, y, radius, fill) in discs {
        let mut paint = Paint::default();
        paint.set_color(fill);
        picture.fill_path(
            &PathBuilder::from_circle(x, y, radius)?,
            &paint,
            FillRule::Winding,
            Transform::identity(),
            None,
        );
    }
    picture.encode_png().ok()
}

pub fn of(url: &str) -> Response {
    static PAINTED: [OnceLock<Vec<u8>>; LOOKS] = [const { OnceLock::new() }; LOOKS];
    let look = (words::hash(url) % LOOKS as u64) as usize;
    Response::new(200, "image/png", PAINTED[look].get_or_init(|| paint(look).unwrap_or_default()).clone())
}
