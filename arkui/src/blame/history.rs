//! What the app has done since its data was last cleared: when each statement last ran, and what was invented for it.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use rquickjs::{ArrayBuffer, ArrayBufferSource, Ctx, TypedArray};
use rustc_hash::FxHashMap;

/// A moment of the statement clock, which each statement that runs moves on by one.
pub type Tick = u64;

/// Numbers that the app's code writes through a `Float64Array`. They outlive its process.
#[derive(Clone)]
pub struct Stamps(Arc<[AtomicU64]>);

// SAFETY: the atomics may be written through a shared pointer, and stay where they are for as long as a clone lives.
unsafe impl ArrayBufferSource for Stamps {
    fn as_ptr(&self) -> *mut u8 {
        self.0.as_ptr().cast_mut().cast()
    }

    fn len(&self) -> usize {
        size_of_val(&*self.0)
    }
}

impl Stamps {
    pub fn new(count: usize) -> Self {
        Self((0..count).map(|_| AtomicU64::new(0)).collect())
    }

    pub fn get(&self, slot: usize) -> Tick {
        f64::from_bits(self.0[slot].load(Ordering::Relaxed)).abs() as Tick
    }

    /// Makes the loop with this stamp end at its next turn.
    pub fn end_loop(&self, slot: usize) {
        self.0[slot].store((-(self.get(slot) as f64)).to_bits(), Ordering::Relaxed);
    }

    pub fn latest(&self) -> Option<(Tick, usize)> {
        (0..self.0.len()).map(|slot| (self.get(slot), slot)).max()
    }

    pub fn share<'js>(&self, ctx: &Ctx<'js>) -> rquickjs::Result<TypedArray<'js, f64>> {
        TypedArray::from_arraybuffer(ArrayBuffer::from_source(ctx.clone(), self.clone())?)
    }
}

/// What the device gave the app at some place.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Origin {
    /// The inert value that stands for an API that is not modelled.
    Inert,
    /// The inert value that stands for a package that is missing.
    Package,
    /// The outcome of a call that met some other gap.
    Gap,
    /// A plausible answer that is made up.
    Simulated,
    /// A server's answer that is made up. The real server may never give it, nor lead the app down the same path.
    Answer,
    /// A failure of the network that the run has caused. A phone may meet it too, so it is named and is no suspect.
    Injected,
    /// An outcome that a phone gives too, whatever the call's arguments: a cancelled prompt, or being offline.
    Real,
}

impl Origin {
    pub fn is_inert(self) -> bool {
        matches!(self, Self::Inert | Self::Package)
    }

    /// Whether the call succeeded, with something that is made up.
    pub fn is_plausible(self) -> bool {
        matches!(self, Self::Simulated | Self::Answer)
    }

    /// Whether the call failed.
    pub fn is_failure(self) -> bool {
        matches!(self, Self::Gap | Self::Injected)
    }
}

/// What the runtime tells of something that it gave the app.
#[derive(serde::Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Given {
    pub origin: Origin,
    /// As the log names the gap or the simulated call.
    pub name: String,
    /// The name by which the app's source most likely asks for it.
    pub member: String,
    /// Whether it is the outcome of the call at its place, whatever the source calls that.
    pub is_outcome: bool,
    /// The stack trace of the app's request.
    pub stack: String,
    /// The device's clock at the request, in milliseconds.
    pub time: i64,
}

/// What the name of an injected failure begins with, among those of a fault's suspects.
pub const INJECTED: &str = "injected: ";

impl Given {
    pub fn title(&self) -> String {
        [if self.origin == Origin::Injected { INJECTED } else { "" }, &self.name].concat()
    }
}

pub struct Invention {
    /// Its time is that at which this process first asked, or at which an injected failure last arrived.
    pub given: Given,
    /// When it was last given.
    pub tick: Tick,
    /// When it was first given, in any process.
    pub first_tick: Tick,
}

pub struct History {
    pub clock: Stamps,
    /// The tick at which the present process began.
    pub born: Tick,
    pub files: FxHashMap<String, Stamps>,
    /// By the name of the member that the app used, and the stack trace of that use. An injected failure is kept
    /// beside the answer before it, which the app may still hold.
    pub inventions: FxHashMap<(String, String, bool), Invention>,
}

impl Default for History {
    fn default() -> Self {
        Self { clock: Stamps::new(1), born: 0, files: FxHashMap::default(), inventions: FxHashMap::default() }
    }
}

impl History {
    pub fn now(&self) -> Tick {
        self.clock.get(0)
    }

    /// Leaves a tick between the processes, so that what a process does before its first statement is its own.
    pub fn begin_process(&mut self) {
        self.born = self.now() + 1;
        self.clock.0[0].store((self.born as f64).to_bits(), Ordering::Relaxed);
    }

    pub fn note(&mut self, mut given: Given) {
        let key = (given.member.clone(), given.stack.clone(), given.origin == Origin::Injected);
        let is_same =
            |earlier: &&Invention| earlier.tick >= self.born && earlier.given.origin == given.origin && !key.2;
        given.time = self.inventions.get(&key).filter(is_same).map_or(given.time, |earlier| earlier.given.time);
        let first_tick = self.inventions.get(&key).map_or(self.now(), |earlier| earlier.first_tick);
        self.inventions.insert(key, Invention { given, tick: self.now(), first_tick });
    }
}
