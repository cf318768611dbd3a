//! Prompts that come and go between runs, and that a script should not have to know about.

use hapscope_datahub::Screen;
use hapscope_datahub::ui::{Prompt, words};

use super::outcome::top_dialog;

/// Whether the system, and not the app, is asking something.
pub(crate) fn is_system_prompt(screen: &Screen) -> bool {
    Prompt::on(screen).is_some()
}

/// The button that gets a prompt out of the way, if one is in the way. `grants` says how to answer the system's.
pub(crate) fn dismissal(screen: &Screen, grants: bool) -> Option<usize> {
    if let Some(prompt) = Prompt::on(screen) {
        return if grants { Some(prompt.allow) } else { prompt.refuse };
    }
    screen.subtree(top_dialog(screen)?).find(|&index| {
        let node = &screen.components[index];
        node.is_reachable() && words::PUT_OFF.contains(&node.text.trim().to_lowercase().as_str())
    })
}
