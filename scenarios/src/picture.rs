//! Comparing screenshots, and covering the secrets in them.

use std::io::Cursor;
use std::sync::Arc;

use hapscope_datahub::{Hub, Rect};
use image::{DynamicImage, ImageFormat, Rgb, RgbImage, imageops};

/// The width at which a recording keeps its pictures.
const KEPT_WIDTH: u32 = 360;
const GRID: (u32, u32) = (24, 48);
/// How far apart two colours may be, in any channel, and still be the same one after JPEG compression.
const TOLERANCE: u8 = 24;

const COVER: Rgb<u8> = Rgb([96, 96, 96]);

/// Paints over each component that shows a secret, in a screenshot of the hub's current screen. Every screenshot goes
/// through this before it is stored or shown. None if there is something to cover and the picture cannot be read.
pub fn cover_secrets(picture: Vec<u8>, hub: &Hub) -> Option<Vec<u8>> {
    let areas = hub.secrets().areas_on(hub.screen());
    if areas.is_empty() {
        return Some(picture);
    }
    let whole = Picture::decode(&picture)?;
    let mut pixels = whole.0.to_rgb8();
    for [left, top, width, height] in areas.into_iter().map(|area| whole.place_of(area, hub.screen().bounds)) {
        // Scaling rounds down, by up to a pixel in the position and another in the size.
        imageops::replace(&mut pixels, &RgbImage::from_pixel(width + 2, height + 2, COVER), left.into(), top.into());
    }
    Picture(pixels.into()).encoded(image::guess_format(&picture).ok()?)
}

pub(crate) struct Picture(DynamicImage);

impl Picture {
    pub fn decode(bytes: &[u8]) -> Option<Self> {
        image::load_from_memory(bytes).ok().map(Self)
    }

    /// The part that shows `area` of a screen with these bounds.
    pub fn cropped(&self, area: Rect, screen: Rect) -> Self {
        let [left, top, width, height] = self.place_of(area, screen);
        Self(self.0.crop_imm(left, top, width, height))
    }

    /// The left, top, width and height in this picture of `area` of a screen with these bounds.
    fn place_of(&self, area: Rect, screen: Rect) -> [u32; 4] {
        let scale =
            |pixels: i32| (i64::from(pixels) * i64::from(self.0.width()) / i64::from(screen.width().max(1))) as u32;
        let area = area.intersection(screen);
        [scale(area.left), scale(area.top), scale(area.width()).max(1), scale(area.height()).max(1)]
    }

    pub fn encoded(&self, format: ImageFormat) -> Option<Vec<u8>> {
        let mut bytes = Cursor::new(Vec::new());
        self.0.to_rgb8().write_to(&mut bytes, format).ok().map(|()| bytes.into_inner())
    }

    /// A picture as a recording keeps it.
    pub fn shrink(bytes: &[u8]) -> Option<Arc<[u8]>> {
        let Self(image) = Self::decode(bytes)?;
        if image.width() <= KEPT_WIDTH && !bytes.starts_with(b"\x89PNG") {
            return Some(bytes.into());
        }
        Self(image.thumbnail(KEPT_WIDTH.min(image.width()), u32::MAX)).encoded(ImageFormat::Jpeg).map(Arc::from)
    }

    fn sampled(&self, (width, height): (u32, u32)) -> RgbImage {
        self.0.thumbnail_exact(width, height).to_rgb8()
    }

    /// The share of pixels that are the same in both; none if their shapes differ.
    pub fn same_share(&self, other: &Self) -> Option<f64> {
        let shape = |image: &DynamicImage| f64::from(image.width()) / f64::from(image.height().max(1));
        if (shape(&self.0) / shape(&other.0) - 1.0).abs() > 0.02 {
            return None;
        }
        let width = KEPT_WIDTH.min(self.0.width()).min(other.0.width());
        let size = (width, ((f64::from(width) / shape(&self.0)) as u32).max(1));
        let (ours, theirs) = (self.sampled(size), other.sampled(size));
        let pairs = ours.pixels().zip(theirs.pixels());
        let same = pairs.filter(|(a, b)| a.0.iter().zip(b.0).all(|(a, b)| a.abs_diff(b) <= TOLERANCE)).count();
        Some(same as f64 / f64::from(size.0 * size.1))
    }

    /// How alike two screens look, from 0 to 1: where their edges are, and which hues they use.
    /// Neither depends much on the theme or the size of the screen.
    pub fn likeness(&self, other: &Self) -> f64 {
        let (ours, theirs) = (self.sampled(GRID), other.sampled(GRID));
        (shared(&edges(&ours), &edges(&theirs)) + shared(&hues(&ours), &hues(&theirs))) / 2.0
    }
}

fn edges(grid: &RgbImage) -> Vec<f64> {
    let light = |x: u32, y: u32| grid.get_pixel(x, y).0.iter().map(|&channel| f64::from(channel)).sum::<f64>();
    let cells = (1..GRID.1).flat_map(|y| (1..GRID.0).map(move |x| (x, y)));
    cells.map(|(x, y)| (light(x, y) - light(x - 1, y)).abs() + (light(x, y) - light(x, y - 1)).abs()).collect()
}

/// How much colour there is of each hue, known by the order of its channels. Greys count for nothing.
fn hues(grid: &RgbImage) -> Vec<f64> {
    let mut amounts = vec![0.0; 8];
    for [red, green, blue] in grid.pixels().map(|pixel| pixel.0) {
        let hue = usize::from(red > green) * 4 + usize::from(green > blue) * 2 + usize::from(blue > red);
        let strength = red.max(green).max(blue) - red.min(green).min(blue);
        amounts[hue] += f64::from(strength.saturating_sub(TOLERANCE));
    }
    amounts
}

/// The overlap of two distributions, each scaled to a sum of 1.
fn shared(ours: &[f64], theirs: &[f64]) -> f64 {
    let (our_sum, their_sum): (f64, f64) = (ours.iter().sum(), theirs.iter().sum());
    if our_sum == 0.0 || their_sum == 0.0 {
        return f64::from(u8::from(our_sum == their_sum));
    }
    ours.iter().zip(theirs).map(|(a, b)| (a / our_sum).min(b / their_sum)).sum()
}
