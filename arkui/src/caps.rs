//! Limits that the virtual device has and a phone has not. Each that is reached is reported as a gap.

use std::cell::RefCell;
use std::collections::BTreeSet;

thread_local! {
    /// A process takes them at the end of each call.
    static REACHED: RefCell<BTreeSet<String>> = const { RefCell::new(BTreeSet::new()) };
}

/// Gives `is_over` back. If it holds, notes that the app wanted more than `limit` of `what`, such as `cells in a Grid`.
pub(crate) fn exceeded(is_over: bool, limit: impl std::fmt::Display, what: &str) -> bool {
    if is_over {
        REACHED.with_borrow_mut(|reached| reached.insert(format!("more than {limit} {what}")));
    }
    is_over
}

/// The limits that this process has reached since the last call.
pub(crate) fn take() -> Vec<String> {
    REACHED.take().into_iter().collect()
}
