//! An answer's picture as a file, which never replaces one of the user's own, or in a size that a model takes.

use std::io::Cursor;
use std::path::Path;

use hapscope_runner::{Error, Result};
use image::{ImageFormat, ImageReader};

/// Follows the end of the picture's data, where no viewer looks and no editor keeps it.
const SIGNATURE: &[u8] = b"\nMade by hapscope.\n";

/// Refuses a name that is no picture's, and a file that [`write_picture`] did not write.
pub fn check_picture_file(path: &Path) -> Result<()> {
    format_of(path)?;
    match !path.exists() || std::fs::read(path).is_ok_and(|old| old.is_empty() || old.ends_with(SIGNATURE)) {
        true => Ok(()),
        false => Err(Error::Input(format!(
            "{} holds something that hapscope did not write; name another file",
            path.display()
        ))),
    }
}

/// Writes a picture in the format that the file's name says.
pub fn write_picture(picture: &[u8], path: &Path) -> Result<()> {
    check_picture_file(path)?;
    let (format, mut bytes) = (format_of(path)?, picture.to_vec());
    if image::guess_format(picture).ok() != Some(format) {
        bytes.clear();
        let pixels = image::load_from_memory(picture).map_err(Error::input)?.to_rgb8();
        pixels.write_to(&mut Cursor::new(&mut bytes), format).map_err(Error::input)?;
    }
    Ok(hapscope_files::replace(path, [&bytes, SIGNATURE].concat())?)
}

/// The picture, scaled down if a side is longer than `side`.
pub(crate) fn fitted(picture: Vec<u8>, side: u32) -> Vec<u8> {
    let smaller = || {
        let (width, height) =
            ImageReader::new(Cursor::new(&picture)).with_guessed_format().ok()?.into_dimensions().ok()?;
        let whole = (width.max(height) > side).then(|| image::load_from_memory(&picture).ok())??;
        let mut bytes = Vec::new();
        whole.thumbnail(side, side).to_rgb8().write_to(&mut Cursor::new(&mut bytes), ImageFormat::Jpeg).ok()?;
        Some(bytes)
    };
    smaller().unwrap_or(picture)
}

fn format_of(path: &Path) -> Result<ImageFormat> {
    let format = ImageFormat::from_path(path).ok().filter(|it| matches!(it, ImageFormat::Png | ImageFormat::Jpeg));
    format.ok_or_else(|| Error::Input(format!("{}: a picture's name ends in .png or .jpg", path.display())))
}
