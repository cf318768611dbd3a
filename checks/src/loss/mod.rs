//! What the user has entered, and the app loses.

mod data;
mod input;

use hapscope_datahub::Screen;

pub use self::data::LostData;
pub use self::input::LostInput;

fn shows(screen: &Screen, text: &str) -> bool {
    screen.components.iter().any(|node| node.text.contains(text))
}

/// Whether a typed text can be known again, and is one that an app would take.
fn is_telling(text: &str) -> bool {
    (2..=40).contains(&text.chars().count()) && text.starts_with(char::is_alphanumeric)
}
