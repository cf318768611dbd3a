//! `__image`: the pixel work behind `PixelMap`.

use std::io::Cursor;

use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::imageops::{self, FilterType::Triangle};
use image::{DynamicImage, ImageReader, RgbaImage};
use rquickjs::Ctx;

use super::{Bytes, Natives, Text};
use crate::caps;

const MAX_PIXELS: u64 = 1 << 24;

fn decode(Bytes(encoded): Bytes, width: u32, height: u32) -> Option<Bytes> {
    let reader = ImageReader::new(Cursor::new(encoded)).with_guessed_format().ok();
    let is_too_large =
        caps::exceeded(u64::from(width) * u64::from(height) > MAX_PIXELS, MAX_PIXELS, "pixels in a PixelMap");
    let picture = reader.filter(|_| !is_too_large)?.decode().ok()?;
    Some(Bytes(picture.resize_exact(width, height, Triangle).into_rgba8().into_raw()))
}

fn encode(Bytes(rgba): Bytes, width: u32, height: u32, format: Text, quality: f64) -> Option<Bytes> {
    let picture = DynamicImage::from(RgbaImage::from_raw(width, height, rgba)?);
    let mut file = Vec::new();
    let written = if format.0 == "jpeg" {
        picture
            .into_rgb8()
            .write_with_encoder(JpegEncoder::new_with_quality(&mut file, quality.clamp(1.0, 100.0) as u8))
    } else {
        picture.write_with_encoder(PngEncoder::new_with_quality(&mut file, CompressionType::Fast, FilterType::Up))
    };
    written.ok().map(|()| Bytes(file))
}

fn turn(Bytes(rgba): Bytes, width: u32, height: u32, quarter_turns: u8, mirrored: bool) -> Option<Bytes> {
    let mut picture = RgbaImage::from_raw(width, height, rgba)?;
    for _ in 0..quarter_turns % 4 {
        picture = imageops::rotate90(&picture);
    }
    if mirrored {
        imageops::flip_horizontal_in_place(&mut picture);
    }
    Some(Bytes(picture.into_raw()))
}

pub(super) fn install(ctx: &Ctx<'_>) -> rquickjs::Result<()> {
    let natives = Natives::new(ctx, "__image")?;
    natives.add("decode", decode)?;
    natives.add("encode", encode)?;
    natives.add("turn", turn)?;
    natives.add("swapChannels", |mut pixels: Bytes| {
        pixels.0.as_chunks_mut::<4>().0.iter_mut().for_each(|pixel| pixel.swap(0, 2));
        pixels
    })
}
