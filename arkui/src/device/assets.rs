//! The bytes behind a picture's source.

use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;

use super::sandbox::{self, Sandbox};
use crate::lock;
use crate::package::{Package, join};

/// The app's installed files as it sees them.
const BUNDLE_FOLDER: &str = "data/storage/el1/bundle/";

/// What `PixelMap`s may hold at once. Past it the oldest pictures are no longer painted.
const MAX_STORED_BYTES: usize = 64 << 20;

/// Gives the painter the encoded bytes of a picture.
pub(crate) trait Assets: Send + Sync {
    fn read(&self, source: &str) -> Option<Arc<[u8]>>;
}

/// The assets of the home screen.
pub(crate) struct NoAssets;

impl Assets for NoAssets {
    fn read(&self, _: &str) -> Option<Arc<[u8]>> {
        None
    }
}

#[derive(Default)]
struct Stored {
    images: FxHashMap<String, Arc<[u8]>>,
    order: std::collections::VecDeque<String>,
    bytes: usize,
}

pub(crate) struct AppAssets {
    package: Arc<Package>,
    sandbox: Sandbox,
    stored: Mutex<Stored>,
}

impl AppAssets {
    pub(crate) fn new(package: Arc<Package>, sandbox: Sandbox) -> Self {
        Self { package, sandbox, stored: Mutex::default() }
    }

    /// The key names the content, so a cache of decoded pictures can outlive the process.
    pub(crate) fn store(&self, bytes: &[u8]) -> String {
        use std::hash::BuildHasher;
        let source = format!("memory://{:x}-{}", rustc_hash::FxBuildHasher.hash_one(bytes), bytes.len());
        let mut stored = lock(&self.stored);
        if stored.images.insert(source.clone(), bytes.into()).is_none() {
            stored.order.push_back(source.clone());
            stored.bytes += bytes.len();
        }
        while crate::caps::exceeded(stored.bytes > MAX_STORED_BYTES, MAX_STORED_BYTES >> 20, "MB of PixelMaps to paint")
            && let Some(oldest) = stored.order.pop_front()
        {
            stored.bytes -= stored.images.remove(&oldest).map_or(0, |image| image.len());
        }
        source
    }

    /// The file of the package that a path below the app's install folder stands for.
    pub(crate) fn installed(&self, path: &str) -> Option<Arc<[u8]>> {
        let path = sandbox::normalise(path)?;
        let (_, inner) = path.strip_prefix(BUNDLE_FOLDER)?.split_once("resources/")?;
        self.package.resources.places(inner).find_map(|place| self.package.files.read(&place))
    }
}

impl Assets for AppAssets {
    fn read(&self, source: &str) -> Option<Arc<[u8]>> {
        if source.starts_with("memory://") {
            return lock(&self.stored).images.get(source).cloned();
        }
        let Package { files, manifest, resources, .. } = &*self.package;
        if let Some(name) = source.strip_prefix("resource://RAWFILE/").or(source.strip_prefix("resource://rawfile/")) {
            return resources.places(&format!("rawfile/{name}")).find_map(|place| files.read(&place));
        }
        // `Image('common/a.png')` is a path from a module's `ets` folder.
        let beside_code = |root: &String| files.read(&join(&format!("{root}/ets"), source)?);
        // A path that climbs further never leaves the module, where `resources` lies beside `ets`.
        let in_module = |root: &String| files.read(&join(root, source.trim_start_matches("../"))?);
        files
            .read(source)
            .or_else(|| manifest.source_sets.iter().find_map(|root| beside_code(root).or_else(|| in_module(root))))
            .or_else(|| self.installed(source))
            .or_else(|| std::fs::read(self.sandbox.host_path(source)?).ok().map(Arc::from))
    }
}
