//! What the runtime's TypeScript cannot do by itself. `runtime/native/*.d.ts` declares each function.

mod archive;
mod codec;
mod compiled;
mod crypto;
mod faults;
mod files;
mod host;
mod image;
mod locale;
mod network;
mod sql;
mod url;
mod watch;
mod zlib;

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::{Arc, Mutex};

use hapscope_network::Network;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use rquickjs::function::IntoJsFunc;
use rquickjs::{ArrayBuffer, Ctx, Exception, FromJs, Function, IntoJs, Object, TypedArray, Value};

use crate::blame::{SharedBlame, Tick};
use crate::device::assets::AppAssets;
use crate::device::sandbox::Sandbox;
use crate::engine::Limits;
use crate::package::Package;
use crate::scene::Scene;
use crate::secrets::Secrets;
use crate::{AppInfo, Fault, LogLine, Profile, RunningAbility, Want, lock};

/// What the system remembers for an app, such as its permissions, until the app's data is cleared.
pub(crate) type Settings = Arc<Mutex<BTreeMap<String, String>>>;

/// What all processes see of the device.
pub(crate) struct Shared {
    pub(crate) profile: Mutex<Profile>,
    pub(crate) installed: Mutex<Vec<AppInfo>>,
    pub(crate) network: Mutex<Network>,
}

/// All that a new process is given.
pub(crate) struct Launch {
    pub(crate) shared: Arc<Shared>,
    pub(crate) package: Arc<Package>,
    pub(crate) sandbox: Sandbox,
    pub(crate) settings: Settings,
    pub(crate) blame: SharedBlame,
    /// Whether it is to log its signs.
    pub(crate) is_watched: bool,
    /// The operations after which a task is a freeze.
    pub(crate) task_budget: u64,
    pub(crate) pid: u32,
    pub(crate) uid: u32,
    pub(crate) now: i64,
    /// The device's seed, and which of its streams to draw from.
    pub(crate) seed: (u64, u64),
}

impl Launch {
    /// The device's settings, with a font no larger than the app allows.
    fn profile(&self) -> Profile {
        let mut profile = lock(&self.shared.profile).clone();
        if profile.font_scale > 1.0 {
            profile.font_scale = profile.font_scale.min(self.package.largest_font_scale());
        }
        profile
    }
}

/// What a process has to tell the device after a call.
#[derive(Default)]
pub(crate) struct Outbox {
    pub(crate) now: i64,
    pub(crate) logs: Vec<LogLine>,
    /// Those that have not ended the process.
    pub(crate) faults: Vec<Fault>,
    /// `None` if nothing about them has changed.
    pub(crate) abilities: Option<Vec<RunningAbility>>,
    pub(crate) starts: Vec<Want>,
    pub(crate) test_requests: Vec<crate::TestRequest>,
}

/// The native state of one process.
pub(crate) struct Host {
    launch: Launch,
    limits: Rc<Limits>,
    assets: Arc<AppAssets>,
    pub(crate) scene: Rc<RefCell<Scene>>,
    random: RefCell<ChaCha8Rng>,
    outbox: RefCell<Outbox>,
    files: RefCell<files::OpenFiles>,
    databases: RefCell<sql::Databases>,
    counters: RefCell<compiled::Counters>,
    secrets: RefCell<Secrets>,
    /// A task, and how many inventions it has been given.
    inventions: Cell<(u64, u32)>,
    /// The statement clock at the time when a task was last found to run long.
    long_since: Cell<Tick>,
}

impl Host {
    pub(crate) fn new(launch: Launch, limits: Rc<Limits>) -> Self {
        let mut random = ChaCha8Rng::seed_from_u64(launch.seed.0);
        random.set_stream(launch.seed.1);
        lock(&launch.blame).begin_process();
        let assets = Arc::new(AppAssets::new(launch.package.clone(), launch.sandbox.clone()));
        let scene = Scene::new(&launch.profile(), assets.clone());
        Self {
            assets,
            scene: Rc::new(RefCell::new(scene)),
            random: RefCell::new(random),
            outbox: RefCell::new(Outbox { now: launch.now, ..Outbox::default() }),
            files: RefCell::default(),
            databases: RefCell::default(),
            counters: RefCell::default(),
            secrets: RefCell::default(),
            inventions: Cell::default(),
            long_since: Cell::default(),
            limits,
            launch,
        }
    }

    fn profile(&self) -> Profile {
        self.launch.profile()
    }

    pub(crate) fn take_outbox(&self) -> Outbox {
        let now = self.outbox.borrow().now;
        self.outbox.replace(Outbox { now, ..Outbox::default() })
    }

    /// Brings the journal up to date. Only `in_full` does it get a compiled package's counts.
    pub(crate) fn write_journal(&self, in_full: bool) {
        self.files.borrow_mut().flush_journal();
        self.write_blocks(in_full);
    }

    pub(crate) fn close_files(&self) {
        self.files.take().close_all(self.launch.sandbox.root());
        self.databases.take();
    }
}

pub(crate) fn install(ctx: &Ctx<'_>, host: &Rc<Host>) -> rquickjs::Result<()> {
    host::install(ctx, host)?;
    files::install(ctx, host)?;
    network::install(ctx, host)?;
    sql::install(ctx, host)?;
    archive::install(ctx)?;
    compiled::install(ctx, host)?;
    crypto::install(ctx)?;
    url::install(ctx)?;
    zlib::install(ctx)?;
    locale::install(ctx)?;
    image::install(ctx)?;
    codec::install(ctx)
}

/// A global object of native functions.
struct Natives<'js>(Object<'js>);

impl<'js> Natives<'js> {
    fn new(ctx: &Ctx<'js>, name: &str) -> rquickjs::Result<Self> {
        let object = Object::new(ctx.clone())?;
        ctx.globals().prop(name, object.clone())?;
        Ok(Self(object))
    }

    fn add<P>(&self, name: &str, function: impl IntoJsFunc<'js, P> + 'js) -> rquickjs::Result<()> {
        self.0.set(name, Function::new(self.0.ctx().clone(), function)?)
    }
}

/// Adds a native whose body sees its own handle on the process as `$host`.
macro_rules! native {
    ($natives:ident, $host:ident, $name:literal, $body:expr) => {{
        let $host = $host.clone();
        $natives.add($name, $body)?;
    }};
}
use native;

/// A `Uint8Array` or text on the way in, and an `ArrayBuffer` on the way out.
struct Bytes(Vec<u8>);

impl<'js> FromJs<'js> for Bytes {
    fn from_js(ctx: &Ctx<'js>, value: Value<'js>) -> rquickjs::Result<Self> {
        if value.is_string() {
            return Text::from_js(ctx, value).map(|text| Self(text.0.into_bytes()));
        }
        let array = TypedArray::<u8>::from_value(value)?;
        // SAFETY: the bytes are copied before any more of the engine's code can run.
        Ok(Self(unsafe { array.as_bytes() }.unwrap_or_default().to_vec()))
    }
}

impl<'js> IntoJs<'js> for Bytes {
    fn into_js(self, ctx: &Ctx<'js>) -> rquickjs::Result<Value<'js>> {
        // A copy lies in the engine's heap, where it counts against the cap.
        ArrayBuffer::new_copy(ctx.clone(), self.0).map(ArrayBuffer::into_value)
    }
}

/// The app's text, which may hold half of a surrogate pair.
struct Text(String);

impl<'js> FromJs<'js> for Text {
    fn from_js(ctx: &Ctx<'js>, value: Value<'js>) -> rquickjs::Result<Self> {
        let text = rquickjs::Coerced::<rquickjs::String>::from_js(ctx, value)?.0;
        text.to_string().map(Self).or_else(|_| {
            let mend: Function = ctx.eval("(text) => text.toWellFormed()")?;
            mend.call((text,)).map(Self)
        })
    }
}

fn fail(ctx: &Ctx<'_>, cause: impl ToString) -> rquickjs::Error {
    Exception::throw_message(ctx, &cause.to_string())
}
