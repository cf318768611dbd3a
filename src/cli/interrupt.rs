//! Ctrl-C: the first asks the work to stop and save itself, the second ends the process.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use super::{Exit, output};

/// The flag that Ctrl-C (or a request to terminate) raises. The handler is installed by the first call.
pub(super) fn flag() -> Arc<AtomicBool> {
    static FLAG: OnceLock<Arc<AtomicBool>> = OnceLock::new();
    Arc::clone(FLAG.get_or_init(|| {
        let flag = Arc::new(AtomicBool::new(false));
        let raised = Arc::clone(&flag);
        let installed = ctrlc::set_handler(move || {
            if raised.swap(true, Ordering::SeqCst) {
                std::process::exit(Exit::Interrupted as i32);
            }
        });
        if let Err(cause) = installed {
            output::warn(format_args!("Ctrl-C will end the run without a report: {cause}"));
        }
        flag
    }))
}
