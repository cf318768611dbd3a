//! What the app holds on to, and what it spends the main thread on.

mod leak;
mod memory;
mod work;

pub use self::leak::Leak;
pub use self::memory::MemoryGrowth;
pub use self::work::MainThreadWork;
