//! Reaching the device that a configuration names.

use hapscope_datahub::{DeviceKind, DeviceRecord};
use hapscope_executor::{Device, DeviceOptions, Server};
use hapscope_hdc_shim::{Options, SERIAL, VirtualDevice};
use hapscope_runner::Observers;

use crate::config::{ConnectionConfig, VIRTUAL};
use crate::library::builder::Setup;
use crate::{Error, Result};

/// A device that answers.
pub(in crate::library) struct Connection {
    pub device: Device,
    pub record: DeviceRecord,
    /// Whether it is to be treated as somebody's own.
    pub is_phone: bool,
    /// Comes after the device, so that it is dropped later.
    pub built_in: Option<VirtualDevice>,
}

/// The hdc server that is named. A local one is started if none runs.
pub(in crate::library) fn running_server(named: &ConnectionConfig, observers: &mut Observers) -> Result<Server> {
    let server = Server::locate(named.server.as_deref())?;
    if server.ensure_running()? {
        observers.status(format!("Started an hdc server at {}", server.address()));
    }
    Ok(server)
}

impl Setup {
    /// Connects to the device that is named. With none, it is the built-in one if that is preferred, or else the only
    /// connected one.
    pub fn connect(&self, prefers_virtual: bool, observers: &mut Observers) -> Result<Connection> {
        let (config, named) = (&self.config, &self.config.connection);
        let key = named.target.as_deref();
        if key.is_some_and(|key| key.contains(',')) {
            return Err(Error::input("this command takes one device; name it with -t"));
        }
        let (server, key, profile, built_in) = if key == Some(VIRTUAL) || (prefers_virtual && named.is_unspecified()) {
            let options = Options { seed: config.seed(), shares_host_files: false, ..config.device_options()? };
            let profile = options.profile.clone();
            let built_in = VirtualDevice::start(options).map_err(Error::input)?;
            (Server::built_in(built_in.address()), None, Some(profile), Some(built_in))
        } else if self.has_own_profile {
            let flags = "--screen, --locale, --dark, --api-level, --stand-ins, --har and --network";
            return Err(Error::Input(format!("only the built-in virtual device can be set up by {flags}")));
        } else {
            (running_server(named, observers)?, key, None, None)
        };
        let patience = config.waits.reply.unwrap_or(DeviceOptions::default().patience);
        let options = DeviceOptions { patience, agent: named.agent.clone(), no_agent: named.no_agent };
        let device = Device::connect(&server, key, &options)?;

        let (info, known) = (device.info(), |text: &str| (!text.is_empty()).then(|| text.to_owned()));
        let is_virtual = info.model == SERIAL;
        let record = DeviceRecord {
            kind: if is_virtual { DeviceKind::Virtual } else { DeviceKind::Real },
            key: known(&info.key),
            model: known(&info.name).or_else(|| known(&info.model)),
            system: known(&info.software),
            api_level: Some(info.api_level).filter(|&level| level > 0),
            screen: profile.as_ref().map(|it| format!("{}x{}@{}", it.width, it.height, it.density)),
            locale: profile.map(|profile| profile.locale).or_else(|| known(&info.locale)),
        };
        Ok(Connection { device, record, is_phone: !is_virtual || named.as_phone, built_in })
    }
}
