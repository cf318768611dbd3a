//! Drives an app on an OpenHarmony device: installs it, performs events, waits for quiet, and observes.
//!
//! Everything goes through an hdc server's socket and uitest's RPC. The work is asynchronous inside, so that one
//! step's questions overlap, and synchronous outside:
//!
//! ```ignore
//! let device = Device::connect(&Server::locate(None)?, None, &DeviceOptions::default())?;
//! let app = device.app("com.example.shop")?;
//! let mut session = Session::open(device, app, SessionOptions::default())?;
//! let seen = session.step(&Event::LAUNCH)?;
//! ```
//!
//! Nothing here knows of policies, or of what kind of device is at the other end.

mod app;
mod app_spec;
mod build;
mod capture;
mod claim;
mod device;
mod error;
mod faultlog;
mod hdc;
mod hilog;
mod hypium;
mod inspector;
mod layout;
mod listings;
mod sample;
mod sandbox;
mod session;
mod shell;
pub mod tools;
mod touches;
mod uitest;

pub use app::{Ability, App, Package};
pub use app_spec::AppSpec;
pub use build::{Build, BuildModule};
pub use capture::Capture;
pub use device::{Device, DeviceInfo, DeviceOptions};
pub use error::{Error, Result};
pub use faultlog::parse_fault_log;
pub use hdc::{Server, Target};
pub use hypium::{Listed, TestEvent, TestLogs};
pub use layout::parse_layout;
pub use sample::anonymous;
pub use sandbox::{Route, listening_ports};
pub use session::{Probes, Session, SessionOptions, TestLaunch, TestRemains};
pub use touches::Touches;
pub use uitest::{DriverKind, agent_name, find_agent};
