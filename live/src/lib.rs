//! An app that is kept running between requests, for a person or a coding agent.
//!
//! [`Live`] is the app with the script of what has been done to it. [`Service`] answers each [`Request`] about it in
//! words, and [`socket`] and [`mcp`] carry those. How an app gets onto a device is the [`Host`]'s business.

mod host;
mod live;
pub mod mcp;
mod news;
mod outline;
mod picture;
mod references;
mod request;
mod service;
mod sheet;
pub mod socket;
mod wording;

pub use host::{Exploration, Host, Launch};
pub use live::{Live, Setback, Undone};
pub use picture::{check_picture_file, write_picture};
pub use request::{Answer, Outcome, Request, Theme};
pub use service::Service;
