//! What keeps some people from using a screen, by the limits of the platform's UX standard. Most apps have many such
//! findings, so they are notes.

mod contrast;
mod label;
mod target;

pub use self::contrast::LowContrast;
pub use self::label::NoLabel;
pub use self::target::SmallTarget;
