//! Pictures: their sizes for layout, and their pixels at the size that a screenshot wants.

use std::hash::BuildHasher;
use std::io::Cursor;
use std::sync::{Arc, LazyLock, Mutex, MutexGuard};

use base64::prelude::{BASE64_STANDARD, Engine};
use fast_image_resize::images::{Image as TargetImage, ImageRef};
use fast_image_resize::{FilterType, PixelType, ResizeAlg, ResizeOptions, Resizer};
use image::{ImageReader, Limits, RgbaImage};
use resvg::usvg;
use rustc_hash::{FxBuildHasher, FxHashMap};
use tiny_skia::{IntSize, Pixmap, Transform};

use super::geometry::Pair;
use super::props::Colour;
use crate::{Assets, lock};

/// A larger picture is taken to be unreadable.
const MOST_DECODED_BYTES: u64 = 192 << 20;
const LONGEST_SIDE: u32 = 4096;
/// A decoded picture is kept no larger than this on its longer side, unless a screenshot needs more.
const KEPT_SIDE: u32 = 1440;
const CACHE_BYTES: usize = 96 << 20;
/// Beyond this many, the pictures of a scene are read again when they are next needed.
const MOST_SOURCES: usize = 512;

/// The hash of a picture, a size and a tint.
type PixmapKey = (u64, [u32; 2], Option<Colour>);

/// What outlives an app's process, since apps restart often. Pictures are known by the hash of their bytes.
#[derive(Default)]
struct Cache {
    vectors: FxHashMap<u64, Option<Arc<usvg::Tree>>>,
    pixmaps: FxHashMap<PixmapKey, Option<Arc<Pixmap>>>,
    bytes: usize,
}

fn cache() -> MutexGuard<'static, Cache> {
    static CACHE: LazyLock<Mutex<Cache>> = LazyLock::new(Mutex::default);
    lock(&CACHE)
}

fn cached(key: PixmapKey, make: impl FnOnce() -> Option<Pixmap>) -> Option<Arc<Pixmap>> {
    if let Some(known) = cache().pixmaps.get(&key) {
        return known.clone();
    }
    let pixmap = make().map(Arc::new);
    let mut cache = cache();
    if cache.bytes > CACHE_BYTES {
        *cache = Cache::default();
    }
    cache.bytes += pixmap.as_ref().map_or(64, |pixmap| pixmap.data().len());
    cache.pixmaps.insert(key, pixmap.clone());
    pixmap
}

enum Content {
    Encoded(Arc<[u8]>),
    Pixels(RgbaImage),
    Vector(u64, Arc<usvg::Tree>),
}

pub(super) struct Image {
    size: Pair,
    content: Content,
    hash: std::sync::OnceLock<u64>,
}

fn reader(bytes: &[u8]) -> Option<ImageReader<Cursor<&[u8]>>> {
    let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format().ok()?;
    let mut limits = Limits::default();
    limits.max_alloc = Some(MOST_DECODED_BYTES);
    reader.limits(limits);
    Some(reader)
}

fn parse_svg(bytes: &[u8]) -> Option<usvg::Tree> {
    // By default an `<image>` inside may name any file of the host.
    let mut resolvers = usvg::Resolvers::default();
    resolvers.image_href.resolve_string = Box::new(|_, _, _| None);
    usvg::Tree::from_data(bytes, &usvg::Options::default(), &resolvers).ok()
}

fn premultiplied(mut image: RgbaImage) -> RgbaImage {
    for pixel in image.pixels_mut().filter(|pixel| pixel[3] != u8::MAX) {
        let alpha = u16::from(pixel[3]);
        pixel.0[..3].iter_mut().for_each(|channel| *channel = (u16::from(*channel) * alpha / 255) as u8);
    }
    image
}

fn pixmap_of(image: RgbaImage) -> Option<Pixmap> {
    let size = IntSize::from_wh(image.width(), image.height())?;
    Pixmap::from_vec(image.into_raw(), size)
}

/// A picture at another size. Each pixel is the mean of those that it covers, or lies between its neighbours.
pub(super) fn resized(pixmap: &Pixmap, [width, height]: [u32; 2]) -> Option<Pixmap> {
    let mut scaled = Pixmap::new(width, height)?;
    let source = ImageRef::new(pixmap.width(), pixmap.height(), pixmap.data(), PixelType::U8x4).ok()?;
    let mut target = TargetImage::from_slice_u8(width, height, scaled.data_mut(), PixelType::U8x4).ok()?;
    let filter = if pixmap.width() >= width * 2 { FilterType::Box } else { FilterType::Bilinear };
    // The pixels are premultiplied already.
    let options = ResizeOptions::new().resize_alg(ResizeAlg::Convolution(filter)).use_alpha(false);
    Resizer::new().resize(&source, &mut target, &options).ok()?;
    Some(scaled)
}

impl Image {
    fn new(size: Pair, content: Content) -> Option<Self> {
        size.iter().all(|&side| side > 0.0).then(|| Self { size, content, hash: Default::default() })
    }

    pub fn from_encoded(bytes: Arc<[u8]>) -> Option<Self> {
        if let Some((width, height)) = reader(&bytes).and_then(|reader| reader.into_dimensions().ok()) {
            return Self::new([width as f32, height as f32], Content::Encoded(bytes));
        }
        let hash = FxBuildHasher.hash_one(&bytes);
        let tree = cache().vectors.entry(hash).or_insert_with(|| parse_svg(&bytes).map(Arc::new)).clone()?;
        Self::new([tree.size().width(), tree.size().height()], Content::Vector(hash, tree))
    }

    pub fn from_pixels(width: u32, height: u32, rgba: Vec<u8>) -> Option<Self> {
        Self::new([width as f32, height as f32], Content::Pixels(RgbaImage::from_raw(width, height, rgba)?))
    }

    /// In pixels.
    pub fn size(&self) -> Pair {
        self.size
    }

    /// The whole picture at a size. `tint` recolours a vector picture.
    pub fn pixels(&self, size: Pair, tint: Option<Colour>) -> Option<Arc<Pixmap>> {
        let size = size.map(|side| (side.round() as u32).clamp(1, LONGEST_SIDE));
        let hash = *self.hash.get_or_init(|| match &self.content {
            Content::Encoded(bytes) => FxBuildHasher.hash_one(bytes),
            Content::Pixels(image) => FxBuildHasher.hash_one((image.width(), image.as_raw())),
            Content::Vector(hash, _) => *hash,
        });
        cached((hash, size, tint), || match &self.content {
            Content::Vector(_, tree) => render_svg(tree, size, tint),
            _ if size.iter().any(|&side| side > KEPT_SIDE) => resized(&self.decode()?, size),
            _ => resized(&*cached((hash, [0; 2], None), || self.reduced())?, size),
        })
    }

    fn decode(&self) -> Option<Pixmap> {
        pixmap_of(premultiplied(match &self.content {
            Content::Encoded(bytes) => {
                let decoded = reader(bytes)?.decode();
                let is_too_large = matches!(decoded, Err(image::ImageError::Limits(_)));
                crate::caps::exceeded(is_too_large, MOST_DECODED_BYTES >> 20, "MB in a picture to paint");
                decoded.ok()?.into_rgba8()
            }
            Content::Pixels(image) => image.clone(),
            Content::Vector(..) => return None,
        }))
    }

    fn reduced(&self) -> Option<Pixmap> {
        let whole = self.decode()?;
        match whole.width().max(whole.height()).div_ceil(KEPT_SIDE) {
            0 | 1 => Some(whole),
            factor => resized(&whole, [whole.width(), whole.height()].map(|side| (side / factor).max(1))),
        }
    }
}

fn render_svg(tree: &usvg::Tree, [width, height]: [u32; 2], tint: Option<Colour>) -> Option<Pixmap> {
    let mut pixmap = Pixmap::new(width, height)?;
    let transform = Transform::from_scale(width as f32 / tree.size().width(), height as f32 / tree.size().height());
    resvg::render(tree, transform, &mut pixmap.as_mut());
    if let Some([alpha, red, green, blue]) = tint.map(u32::to_be_bytes) {
        for pixel in pixmap.data_mut().as_chunks_mut::<4>().0 {
            let cover = u32::from(pixel[3]) * u32::from(alpha) / 255;
            *pixel = [red, green, blue, u8::MAX].map(|channel| (u32::from(channel) * cover / 255) as u8);
        }
    }
    Some(pixmap)
}

/// The bytes of a `data:image/png;base64,` source.
fn embedded(source: &str) -> Option<Arc<[u8]>> {
    let (_, data) = source.strip_prefix("data:")?.split_once("base64,")?;
    BASE64_STANDARD.decode(data.split_whitespace().collect::<String>()).ok().map(Arc::from)
}

/// The pictures of one scene, by source.
pub(super) struct Images {
    assets: Arc<dyn Assets>,
    read: FxHashMap<String, Arc<Image>>,
    added: FxHashMap<String, Arc<Image>>,
}

impl Images {
    pub fn new(assets: Arc<dyn Assets>) -> Self {
        Self { assets, read: FxHashMap::default(), added: FxHashMap::default() }
    }

    pub fn add(&mut self, source: String, image: Option<Image>) {
        self.added.extend(image.map(|image| (source, Arc::new(image))));
    }

    pub fn get(&mut self, source: &str) -> Option<Arc<Image>> {
        if let Some(known) = self.read.get(source).or_else(|| self.added.get(source)) {
            return Some(known.clone());
        }
        let image = Arc::new(Image::from_encoded(embedded(source).or_else(|| self.assets.read(source))?)?);
        if self.read.len() >= MOST_SOURCES {
            self.read.clear();
        }
        self.read.insert(source.to_owned(), image.clone());
        Some(image)
    }
}
