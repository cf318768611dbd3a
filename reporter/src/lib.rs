//! From a run folder to pages and text for people, and to the formats that CI reads.

mod compare;
mod error;
mod export;
mod html;
mod page_links;
mod policy_plot;
pub mod terminal;
mod text;

pub use compare::{Comparison, Fate, FileChange, Noise, Problem};
pub use error::Error;
pub use export::{Export, comment, export};
pub use html::{write_campaign, write_comparison, write_full_html, write_html};
pub use policy_plot::{PolicyCurve, plot_policies};
